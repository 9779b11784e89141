/* JSON lines, written by a thread of their own. If the reader falls a megabyte behind or has gone,
 * lines are dropped and counted, and nobody waits. */
#pragma once

#include "base/json.h"

struct log *log_create(int fd);

/* Gives the reader a moment to take what is left. Accepts NULL. */
void log_destroy(struct log *log);

/* An object with `time` and `event`, in the current JSON scope. */
cJSON *log_entry(const char *event);

void log_write(struct log *log, cJSON *entry);

/* Writes an entry that has no other fields. Accepts NULL, and then does nothing. */
void log_event(struct log *log, const char *event);

size_t log_dropped(struct log *log);
