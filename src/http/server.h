/* The HTTP service, as the rest of the program sees it. */
#pragma once

#include "http/settings.h"
#include "runtime/log.h"

/* Starts serving on the listening socket, which it takes over. `log` may be NULL; it and `settings`
 * must outlive the server. Returns NULL on failure. */
struct server *server_create(const struct server_settings *settings, int listener, struct log *log);

/* Closes the connections that are overdue. Call it a few times a second. Returns whether the server
 * is idle. */
bool server_patrol(struct server *server);

/* A graceful stop takes these steps in order, with time between them. */

/* /readyz answers 503, and each connection is closed after its next reply. */
void server_set_unready(struct server *server);
/* Patrols, and closes idle connections if that lets waiting clients in. Returns whether all are in.
 */
bool server_admit_waiting(struct server *server);
void server_stop_accepting(struct server *server);
/* Jobs that have not started get 503. */
void server_stop_working(struct server *server);
/* Waits for running jobs, then cuts whatever is left. Accepts NULL. */
void server_destroy(struct server *server);
