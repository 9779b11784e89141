#include "runtime/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"

enum lane {
    LANE_SMALL,
    LANE_LARGE,
    LANE_COUNT,
};

struct queue {
    struct job *first, **end;
    size_t length, weight;
};

/* The workers that can take a lane: one for small jobs only, and the rest for any job. */
struct crew {
    struct pool *pool;
    enum lane lane;
    pthread_cond_t wake;
    size_t size;
    atomic_size_t busy;
};

struct pool {
    pthread_mutex_t lock;
    const struct job_handlers *handlers;
    size_t capacity;
    bool closed;
    struct queue queues[LANE_COUNT];
    struct crew crews[LANE_COUNT];
    size_t thread_count;
    pthread_t threads[];
};

static struct job *take_job(struct pool *pool, enum lane up_to) {
    struct queue *queue = &pool->queues[LANE_SMALL];
    struct queue *other = &pool->queues[up_to];
    if (other->first && (!queue->first || other->first->queued < queue->first->queued)) {
        queue = other;
    }
    struct job *job = queue->first;
    if (job) {
        queue->first = job->next;
        queue->end = job->next ? queue->end : &queue->first;
        queue->length--;
        queue->weight -= job->weight;
    }
    return job;
}

static void *work(void *argument) {
    struct crew *crew = argument;
    struct pool *pool = crew->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closed) {
        struct job *job = take_job(pool, crew->lane);
        if (!job) {
            pthread_cond_wait(&crew->wake, &pool->lock);
            continue;
        }
        crew->busy++;
        pthread_mutex_unlock(&pool->lock);
        pool->handlers->run(job);
        crew->busy--; /* first, or the same client's next job could find this worker busy */
        pool->handlers->release(job);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct pool *pool_create(size_t workers, size_t capacity, const struct job_handlers *handlers) {
    struct pool *pool = calloc(1, sizeof *pool + (workers + 1) * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pool->handlers = handlers;
    pool->capacity = capacity;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        pool->queues[lane].end = &pool->queues[lane].first;
        pool->crews[lane] =
            (struct crew){.pool = pool, .lane = lane, .size = lane == LANE_SMALL ? 1 : workers};
        pthread_cond_init(&pool->crews[lane].wake, NULL);
    }
    for (size_t i = 0; i <= workers; i++, pool->thread_count++) {
        struct crew *crew = &pool->crews[i == 0 ? LANE_SMALL : LANE_LARGE];
        if (pthread_create(&pool->threads[i], NULL, work, crew) != 0) {
            pool_destroy(pool);
            return NULL;
        }
        pthread_setname_np(pool->threads[i], "worker");
    }
    return pool;
}

void pool_join(struct pool *pool) {
    pool_close(pool);
    while (pool->thread_count > 0) {
        pthread_join(pool->threads[--pool->thread_count], NULL);
    }
}

void pool_destroy(struct pool *pool) {
    if (!pool) {
        return;
    }
    pool_join(pool);
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        pthread_cond_destroy(&pool->crews[lane].wake);
    }
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

enum pool_verdict pool_submit(struct pool *pool, struct job *job) {
    enum lane lane = job->weight <= SMALL_JOB_WEIGHT ? LANE_SMALL : LANE_LARGE;
    struct queue *queue = &pool->queues[lane];
    struct crew *crew = &pool->crews[lane];
    job->queued = clock_now();
    job->next = NULL;

    pthread_mutex_lock(&pool->lock);
    /* A job that an idle worker is about to take is not waiting. */
    bool full = queue->length >= pool->capacity + crew->size - crew->busy;
    enum pool_verdict verdict = pool->closed ? POOL_CLOSED : full ? POOL_FULL : POOL_ACCEPTED;
    if (verdict == POOL_ACCEPTED) {
        pool->handlers->hold(job);
        *queue->end = job;
        queue->end = &job->next;
        queue->length++;
        queue->weight += job->weight;
    }
    /* Waking a thread costs more than a tiny job, so only a real backlog gets help. */
    bool backlog = lane == LANE_SMALL && queue->weight > SMALL_JOB_WEIGHT;
    pthread_mutex_unlock(&pool->lock);

    if (verdict == POOL_ACCEPTED) {
        pthread_cond_signal(&crew->wake);
    }
    if (backlog) {
        pthread_cond_signal(&pool->crews[LANE_LARGE].wake);
    }
    return verdict;
}

void pool_close(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closed = true;
    for (struct job *job; (job = take_job(pool, LANE_LARGE));) {
        pool->handlers->cancel(job);
        pool->handlers->release(job);
    }
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        pthread_cond_broadcast(&pool->crews[lane].wake);
    }
    pthread_mutex_unlock(&pool->lock);
}

struct pool_load pool_load(struct pool *pool) {
    struct pool_load load = {0};
    pthread_mutex_lock(&pool->lock);
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        load.workers += pool->crews[lane].size;
        load.busy += pool->crews[lane].busy;
        load.waiting += pool->queues[lane].length;
    }
    pthread_mutex_unlock(&pool->lock);
    return load;
}
