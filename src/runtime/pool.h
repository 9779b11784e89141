/* Worker threads behind two bounded queues. Small jobs have a queue and a worker to themselves, so
 * large ones can never keep them waiting; the other workers take whichever job is oldest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SMALL_JOB_WEIGHT ((size_t)32 * 1024)

/* Part of the caller's own structure. */
struct job {
    size_t weight; /* roughly, bytes to work through */
    int64_t queued;
    struct job *next;
};

/* A job that is accepted gets `hold`, then either `run` or `cancel`, then `release`. The pool does
 * not touch it after that. */
struct job_handlers {
    void (*hold)(struct job *job); /* under the pool's lock, before any worker can see the job */
    void (*run)(struct job *job);
    void (*cancel)(struct job *job);
    void (*release)(struct job *job);
};

enum pool_verdict {
    POOL_ACCEPTED,
    POOL_FULL,
    POOL_CLOSED,
};

struct pool_load {
    size_t workers, busy;
    size_t waiting;
};

/* Starts `workers` threads and the one for small jobs. `capacity` jobs may wait in each lane. */
struct pool *pool_create(size_t workers, size_t capacity, const struct job_handlers *handlers);

/* Joins the pool and frees it. Accepts NULL. */
void pool_destroy(struct pool *pool);

enum pool_verdict pool_submit(struct pool *pool, struct job *job);

/* Refuses new jobs, and cancels those that wait. */
void pool_close(struct pool *pool);

/* Closes the pool and waits for the jobs that are running. */
void pool_join(struct pool *pool);

struct pool_load pool_load(struct pool *pool);
