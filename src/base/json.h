/* cJSON under a request's memory budget, and shorthands for building documents. */
#pragma once

#include <cJSON.h>

#include "base/arena.h"
#include "base/buffer.h"

/* From init to finish, this thread's cJSON nodes live in the scope and are freed with it, never by
 * cJSON_Delete. Scopes do not nest. A small document fits in the scope itself. */
struct json_scope {
    struct arena arena;
    uint64_t start[512];
};

/* With no `memory`, the document must be small, and then nothing unwinds. */
void json_scope_init(struct json_scope *scope, struct memory *memory);
void json_scope_finish(struct json_scope *scope);

/* Call it after a catch, because the work that unwound may have left a scope open. */
void json_scope_abandon(void);

/* These borrow `name` and `text`. `json_add` returns `item`. */
cJSON *json_add(cJSON *object, const char *name, cJSON *item);
void json_add_text(cJSON *object, const char *name, const char *text);
void json_add_text_or_null(cJSON *object, const char *name, const char *text);
void json_add_raw(cJSON *object, const char *name, const char *text); /* which is JSON */
void json_add_count(cJSON *object, const char *name, size_t count);
/* Adds nanoseconds as microseconds, exactly. */
void json_add_micros(cJSON *object, const char *name, int64_t ns);

/* For a count from 1, where 0 stands for none. */
cJSON *json_count_or_null(size_t count);

/* Appends the document and a newline. */
void json_print(cJSON *document, struct buffer *out);
