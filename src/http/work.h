/* A request's stay in the worker pool. */
#pragma once

#include "http/exchange.h"

/* What the pool runs. */
void work_run(struct job *job);

/* Hands a request that has arrived to the pool, or refuses it. */
void work_start(struct request *request);

/* For each time that the library asks about a request which is in the pool. */
void work_await(struct request *request);

/* For a job that the pool has run. It goes back in if it turned out too heavy for its lane. */
void work_return(struct request *request);

/* Takes a job back if it has not started, and frees what it holds. The caller sets the problem. */
bool work_withdraw(struct request *request);

/* The client has gone: withdraws the job, or tells it to stop. */
void work_abandon(struct request *request);

/* Whether a client that has closed only its sending side counts as gone. Nothing tells that from a
 * closed connection, so it is answered only if that costs next to nothing. */
bool work_is_wasted(const struct request *request);
