/* A request's stay in the worker pool. */
#pragma once

#include "http/request.h"

/* What the pool runs. */
void work_run(struct job *job);

/* Hands a request that has arrived to the pool, or refuses it. */
void work_start(struct request *request);

/* For each time that the library asks about a request which lingers. */
void work_await(struct request *request);

/* Takes a job back if it has not started, and refuses it as the server stops. With `or_cancel`, one
 * that has started is cancelled. */
void work_withdraw(struct request *request, bool or_cancel);

/* Calls the job off if its client has gone. */
void work_check_client(struct request *request);

/* Whether that has happened, so that nobody is left to send a reply to. */
static inline bool work_is_abandoned(const struct request *request) {
    return request->connection->client != CLIENT_THERE && request->job.interrupt.cancelled;
}
