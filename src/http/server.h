/* The HTTP service, as the rest of the program sees it. One thread drives it, one iteration of the
 * event loop at a time. */
#pragma once

#include "http/settings.h"
#include "runtime/log.h"

/* Takes over the listening socket. `signals` is a signalfd, which wakes the loop. `log` may be
 * NULL; it and `settings` must outlive the server. Returns NULL on failure. */
struct server *server_create(const struct server_settings *settings, int listener, int signals,
                             struct log *log);

/* Sleeps until there is something to do or the clock reaches `until`, and does it. Returns whether
 * a signal waits. */
bool server_run_once(struct server *server, int64_t until);

/* A graceful stop takes these steps in order, with iterations of the loop between them. */

/* /readyz answers 503, and each connection is closed after its next reply. */
void server_set_unready(struct server *server);
/* Clients in the listen backlog would be lost, so wait until it is empty. */
bool server_has_backlog(struct server *server);
void server_stop_accepting(struct server *server);
/* New jobs get 503, and so do those that have not started. The next step is the same with
 * `started_too`. */
void server_stop_jobs(struct server *server, bool started_too);

/* Whether no request is in flight. */
bool server_is_idle(struct server *server);
bool server_has_jobs(const struct server *server);

/* Closes all remaining connections. No job may be left. Accepts NULL. */
void server_destroy(struct server *server);
