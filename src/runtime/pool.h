/* Worker threads behind bounded queues, for one thread that hands out jobs and collects them.
 *
 * A job's weight puts it in one of four lanes. The general workers take the oldest job of any lane,
 * so the heaviest get their turn. Each lighter lane also has a worker that takes nothing heavier,
 * so no job waits for one of more than 64 times its weight, unless both are small. The small lane's
 * worker is its first choice. The other two stand by until no general worker is free. */
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/util.h"

#define SMALL_JOB_WEIGHT (32 * KIB)
#define POOL_LANES 4

/* Part of the caller's own structure. From `pool_submit` until it is withdrawn or collected, the
 * job and all that it works on belong to the pool. */
struct job {
    size_t weight; /* roughly, bytes to work through */
    int64_t queued;
    bool waiting;
    struct link link;
};

/* The greatest weight in the lane that `weight` belongs to. */
size_t pool_lane_limit(size_t weight);

/* Starts `workers` general threads, and those of the lanes.
 * `capacity` jobs may wait in each lane. */
struct pool *pool_create(size_t workers, size_t capacity, void (*run)(struct job *job));

/* Waits for the running jobs, and forgets the others. Accepts NULL. */
void pool_destroy(struct pool *pool);

/* Fails if the job's lane is full. No worker hears of the job until `pool_wake`, so that one
 * wake-up can serve many. */
bool pool_submit(struct pool *pool, struct job *job);
void pool_wake(struct pool *pool);

/* Takes back a job that has not started. Fails if it has. */
bool pool_withdraw(struct pool *pool, struct job *job);

/* A job that has been run, or NULL. */
struct job *pool_collect(struct pool *pool);

/* An eventfd to watch edge-triggered, and never to read. It is written once for each call of
 * `pool_may_sleep` that returned true, when the next job has been run. */
int pool_descriptor(const struct pool *pool);

/* False if there is a job to collect. */
bool pool_may_sleep(struct pool *pool);

struct pool_load {
    size_t workers, busy; /* not counting those that stand by */
    size_t standby_busy;
    size_t waiting;
};

struct pool_load pool_load(struct pool *pool);
