/* A pool of worker threads with a preemptive, least-attained-service scheduler. One other thread,
 * the event loop, submits the jobs and collects them.
 *
 * There is a fixed number of slots, and a job needs one to run. The job that has used the least CPU
 * time gets the next slot, so a new job goes first, and nobody has to guess how long a job will
 * take. A job is preempted only at a safe point, which is a call of `checkpoint`. The event loop's
 * timer tick interrupts each running job, which then reads its CPU time at its next checkpoint. If
 * a waiting job has used less, the running one gives up its slot and sleeps on its own thread, and
 * another thread takes the slot. So no work is done twice.
 *
 * A job becomes a long job once it has run for a time slice, or has blocked. By the rule above, a
 * steady stream of short jobs would starve the long ones. So one long job at a time is protected
 * from preemption, and the pool has one extra slot so that the other jobs lose none to it. The
 * protection passes round-robin among the long jobs, in turns of 20 ms of CPU time, so each of them
 * advances. */
#pragma once

#include <pthread.h>

#include "base/list.h"
#include "base/unwind.h"
#include "base/util.h"

enum job_state {
    JOB_UNSUBMITTED,
    JOB_NEW,
    JOB_RUNNING,
    JOB_READY,   /* it waits for a slot, after preemption or after it was blocked */
    JOB_BLOCKED, /* no slot, and not in line for one: it waits for memory, or unwinds */
    JOB_DONE,
};

/* Part of the caller's own structure, and starts zeroed. From `pool_submit` until it is withdrawn
 * or collected, the job and all that it works on belong to the pool. */
struct job {
    struct job_context context;
    struct pool *pool;
    enum job_state state;
    struct link link;      /* among the jobs in that state */
    struct link long_link; /* among the long jobs, if it is one */
    pthread_cond_t *wake;  /* of its thread, while it is JOB_READY */
    int64_t queued_at, started_at, left_slot_at;
    int64_t cpu_origin;  /* its thread's CPU time at its first tick; 0 until then */
    int64_t cpu;         /* its CPU time since `cpu_origin` */
    int64_t cpu_in_turn; /* the CPU time of its current turn as the protected job */
};

/* Makes `workers` slots, and the extra one. `max_queued` new jobs may wait for a slot, and as many
 * long jobs. A job that becomes a long one past that limit unwinds, and so does one that uses more
 * than `max_cpu` nanoseconds of CPU time. */
struct pool *pool_create(size_t workers, size_t max_queued, int64_t max_cpu,
                         void (*run)(struct job *job));

/* There must be no job left in it. Accepts NULL. */
void pool_destroy(struct pool *pool);

/* Fails if the queue is full. No worker sees the job until `pool_wake`, so that one wake-up can
 * serve many jobs. */
bool pool_submit(struct pool *pool, struct job *job);
void pool_wake(struct pool *pool);

/* The scheduler's timer tick. Call it every millisecond or so while the pool has jobs. */
void pool_tick(struct pool *pool);

/* Takes back a job that has not started. If the job has started, this returns false; with
 * `or_cancel` the job then unwinds at its next checkpoint, and is collected as usual. */
bool pool_withdraw(struct pool *pool, struct job *job, bool or_cancel);

/* The CPU time that the job has used, to within a tick or two. */
int64_t pool_cpu_time(struct pool *pool, const struct job *job);

/* Returns a finished job, or NULL. */
struct job *pool_collect(struct pool *pool);

/* An eventfd to watch edge-triggered, and never to read. After `pool_prepare_sleep` has returned
 * true, it is written once, when a worker goes idle while finished jobs wait to be collected. */
int pool_eventfd(const struct pool *pool);

/* Call it before the event loop sleeps. Returns false if there is a job to collect. */
bool pool_prepare_sleep(struct pool *pool);

struct pool_load {
    size_t slots, running;
    size_t waiting; /* JOB_NEW and JOB_READY */
};

struct pool_load pool_load(struct pool *pool);
