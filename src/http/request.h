/* One request, from its headers to its last byte of reply. The event loop owns it, except that a
 * worker does between the connection's suspension and its resumption. */
#pragma once

#include "http/exchange.h"

extern const struct job_handlers request_job_handlers;

/* The library's calls, in order: the headers, each piece of the body, its end, and the end of all.
 * `request_continue` comes again after a worker has resumed the connection. */
enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version);
void request_receive(struct request *request, const char *bytes, size_t count);
enum MHD_Result request_continue(struct request *request);
void request_end(struct request *request, bool delivered);
