/* Worker threads behind bounded queues, for one thread that hands out jobs and collects them.
 *
 * Jobs wait in four lanes, and a thread needs a seat to run one. The general seats take the oldest
 * job of any lane, so the heaviest get their turn. Each lighter lane also has one seat that takes
 * nothing heavier, and only for a slice of CPU time. A job that outlasts its slice moves up where
 * it stands: its thread starts another for the seat, queues the job in the next lane, and sleeps.
 * The thread that later takes that job hands over its own seat, and ends. So nothing is run twice,
 * and a job's weight only chooses its first lane. After a paused job, a seat takes a new one first.
 */
#pragma once

#include <pthread.h>

#include "base/list.h"
#include "base/stop.h"
#include "base/util.h"

#define SMALL_JOB_WEIGHT (32 * KIB)
#define POOL_LANES 4
#define MOST_PAUSED 256 /* threads without a seat; past that, a job keeps the seat that it has */

/* Part of the caller's own structure, and starts zeroed but for `weight`. From `pool_submit` until
 * it is withdrawn or collected, the job and all that it works on belong to the pool. */
struct job {
    struct interrupt interrupt;
    size_t weight; /* roughly, bytes to work through */
    struct link link;
    struct lane *lane, *seat;
    enum {
        JOB_QUEUED = 1,
        JOB_PAUSED,
        JOB_TAKEN
    } state;
    pthread_cond_t *resume;  /* of its thread, while it is paused */
    int64_t queued, seated;  /* when it last was */
    int64_t ran;             /* in the seats that it has left */
    int64_t cpu_when_nudged; /* first in this seat; 0 until then */
};

/* Makes `workers` general seats, and those of the lanes. `capacity` jobs may wait in each lane. */
struct pool *pool_create(size_t workers, size_t capacity, void (*run)(struct job *job));

/* Waits for the jobs that have started, none of which may be paused. Accepts NULL. */
void pool_destroy(struct pool *pool);

/* Fails if the job's lane is full. No worker hears of the job until `pool_wake`, so that one
 * wake-up can serve many. */
bool pool_submit(struct pool *pool, struct job *job);
void pool_wake(struct pool *pool);

/* Has the jobs in the lanes' seats look at their time. Call it every millisecond or so. */
void pool_nudge(struct pool *pool);

/* Takes back a job that has not started. If it has, this fails, and with `or_stop` tells it to
 * stop; it is then collected as usual. */
bool pool_withdraw(struct pool *pool, struct job *job, bool or_stop);

/* How long the job has had a seat. */
int64_t pool_time_run(struct pool *pool, const struct job *job);

/* A job that has been run, or NULL. */
struct job *pool_collect(struct pool *pool);

/* An eventfd to watch edge-triggered, and never to read. It is written once for each call of
 * `pool_may_sleep` that returned true, when the next job has been run. */
int pool_descriptor(const struct pool *pool);

/* False if there is a job to collect. */
bool pool_may_sleep(struct pool *pool);

struct pool_load {
    size_t workers, busy; /* not counting the middle lanes' seats, which stand by */
    size_t standby_busy;
    size_t waiting;
};

struct pool_load pool_load(struct pool *pool);
