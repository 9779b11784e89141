/* The state machine of a request, from its request line to its line in the log. daemon.c calls
 * these functions from libmicrohttpd's callbacks, in the order in which they are declared here. */
#pragma once

#include "http/state.h"

/* The request line has come. NULL for lack of memory. */
struct request *request_create(struct service *service, struct connection *connection,
                               const char *target);

/* The headers have come. */
enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version);

/* A piece of the body has come. Returns false if the request has to wait for memory first: it is
 * then suspended, and the piece must be offered again. */
bool request_receive(struct request *request, const char *bytes, size_t count);

/* The body has ended. It is called again and again until a reply is queued. */
enum MHD_Result request_continue(struct request *request);

enum end_reason {
    ENDED_OK,
    ENDED_BY_CLIENT,
    ENDED_BY_WATCHDOG, /* a timeout, or an eviction */
    ENDED_BY_MHD,      /* which refused it, with the request's `status` */
};

/* libmicrohttpd is done with the request, which is recorded now or when its job returns. */
void request_end(struct request *request, enum end_reason reason);

/* What the pool runs. */
void request_work(struct job *job);

/* The event loop calls the rest. */

/* Collects the jobs that the pool has finished. */
void requests_collect(struct service *service);

/* Retries the requests whose bodies wait for memory, and evicts stalled clients while any request
 * waits for memory. Call it every millisecond or so. */
void requests_handle_memory_pressure(struct service *service, int64_t now);

/* Takes back a job that has not started, because the server stops or the client has gone. With
 * `or_cancel`, one that has started is cancelled. */
void request_withdraw(struct request *request, bool or_cancel);

/* Cancels the job if its client has reset the connection, or has half-closed it and is past the
 * half-close grace. */
void request_check_client(struct request *request);
