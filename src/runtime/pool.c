#include "runtime/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"

#define HEAVIEST (POOL_LANES - 1)
#define STACK_SIZE MIB /* musl's default is too small for cJSON's deepest recursion */

static const size_t lane_limits[POOL_LANES] = {SMALL_JOB_WEIGHT, 2 * MIB, 32 * MIB, SIZE_MAX};

/* The jobs that wait in a lane, and the workers that take nothing heavier. */
struct lane {
    struct pool *pool;
    struct link jobs;
    size_t length, weight;
    pthread_cond_t wake;
    size_t workers, busy;
};

struct pool {
    void (*run)(struct job *job);
    size_t capacity;
    int descriptor;
    bool has_news;         /* jobs were submitted since the last wake-up; the caller's own */
    struct link collected; /* finished jobs that were taken over together; the caller's own */

    pthread_mutex_t lock;
    bool closed, caller_sleeps;
    struct lane lanes[POOL_LANES];
    struct link finished;

    size_t thread_count;
    pthread_t threads[];
};

static size_t lane_of(size_t weight) {
    size_t lane = 0;
    while (weight > lane_limits[lane]) {
        lane++;
    }
    return lane;
}

size_t pool_lane_limit(size_t weight) {
    return lane_limits[lane_of(weight)];
}

static bool stands_by(size_t lane) {
    return lane > 0 && lane < HEAVIEST;
}

static struct job *job_at(struct link *link) {
    return link ? OWNER(link, struct job, link) : NULL;
}

static void dequeue(struct pool *pool, struct job *job) {
    struct lane *lane = &pool->lanes[lane_of(job->weight)];
    list_remove(&job->link);
    job->waiting = false;
    lane->length--;
    lane->weight -= job->weight;
}

static struct job *oldest_job(struct pool *pool, const struct lane *heaviest) {
    struct job *oldest = NULL;
    for (const struct lane *lane = pool->lanes; lane <= heaviest; lane++) {
        struct job *job = job_at(list_first(&lane->jobs));
        oldest = job && (!oldest || job->queued < oldest->queued) ? job : oldest;
    }
    return oldest;
}

static void *work(void *argument) {
    struct lane *lane = argument;
    struct pool *pool = lane->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closed) {
        struct job *job = oldest_job(pool, lane);
        /* The caller is told after a run of small jobs, not after each. */
        bool may_be_long =
            !job || job->weight > SMALL_JOB_WEIGHT || lane->weight > SMALL_JOB_WEIGHT;
        if (pool->caller_sleeps && list_first(&pool->finished) && may_be_long) {
            pool->caller_sleeps = false;
            pthread_mutex_unlock(&pool->lock);
            eventfd_write(pool->descriptor, 1);
            pthread_mutex_lock(&pool->lock);
        } else if (!job) {
            pthread_cond_wait(&lane->wake, &pool->lock);
        } else {
            dequeue(pool, job);
            lane->busy++;
            pthread_mutex_unlock(&pool->lock);
            pool->run(job);
            pthread_mutex_lock(&pool->lock);
            lane->busy--;
            list_append(&pool->finished, &job->link);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_workers(struct pool *pool, size_t count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    for (size_t i = 0; i < count; i++, pool->thread_count++) {
        struct lane *lane = &pool->lanes[min_size(i, HEAVIEST)];
        if (pthread_create(&pool->threads[i], &attributes, work, lane) != 0) {
            break;
        }
        pthread_setname_np(pool->threads[i], "worker");
    }
    pthread_attr_destroy(&attributes);
    return pool->thread_count == count;
}

struct pool *pool_create(size_t workers, size_t capacity, void (*run)(struct job *job)) {
    struct pool *pool = calloc(1, sizeof *pool + (workers + HEAVIEST) * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pool->run = run;
    pool->capacity = capacity;
    list_init(&pool->finished);
    list_init(&pool->collected);
    for (size_t i = 0; i < POOL_LANES; i++) {
        struct lane *lane = &pool->lanes[i];
        *lane = (struct lane){.pool = pool, .workers = i == HEAVIEST ? workers : 1};
        list_init(&lane->jobs);
        pthread_cond_init(&lane->wake, NULL);
    }
    pool->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (pool->descriptor < 0 || !start_workers(pool, workers + HEAVIEST)) {
        pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closed = true;
    for (size_t i = 0; i < POOL_LANES; i++) {
        pthread_cond_broadcast(&pool->lanes[i].wake);
    }
    pthread_mutex_unlock(&pool->lock);
    while (pool->thread_count > 0) {
        pthread_join(pool->threads[--pool->thread_count], NULL);
    }
    for (size_t i = 0; i < POOL_LANES; i++) {
        pthread_cond_destroy(&pool->lanes[i].wake);
    }
    pthread_mutex_destroy(&pool->lock);
    close(pool->descriptor);
    free(pool);
}

bool pool_submit(struct pool *pool, struct job *job) {
    struct lane *lane = &pool->lanes[lane_of(job->weight)];
    const struct lane *general = &pool->lanes[HEAVIEST];
    job->queued = clock_now();
    list_init(&job->link);

    pthread_mutex_lock(&pool->lock);
    /* A job that an idle worker is about to take is not waiting. Small jobs seldom get help. */
    size_t idle = lane->workers - lane->busy;
    idle += stands_by(lane_of(job->weight)) ? general->workers - general->busy : 0;
    bool accepted = job->waiting = lane->length < pool->capacity + idle;
    if (accepted) {
        list_append(&lane->jobs, &job->link);
        lane->length++;
        lane->weight += job->weight;
    }
    pthread_mutex_unlock(&pool->lock);
    pool->has_news |= accepted;
    return accepted;
}

void pool_wake(struct pool *pool) {
    if (!pool->has_news) {
        return;
    }
    pool->has_news = false;
    size_t wanted[POOL_LANES] = {0};
    pthread_mutex_lock(&pool->lock);
    const struct lane *small = &pool->lanes[0];
    const struct lane *general = &pool->lanes[HEAVIEST];
    /* Waking a thread costs more than a tiny job, so only a real backlog of those gets help. */
    size_t jobs = small->weight > SMALL_JOB_WEIGHT ? small->length : 0;
    for (size_t i = 1; i < POOL_LANES; i++) {
        jobs += pool->lanes[i].length;
    }
    wanted[HEAVIEST] = min_size(jobs, general->workers - general->busy);
    for (size_t i = 0; i < HEAVIEST; i++) {
        wanted[i] = pool->lanes[i].length > 0 && (!stands_by(i) || jobs > wanted[HEAVIEST]);
    }
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < POOL_LANES; i++) {
        for (; wanted[i] > 0; wanted[i]--) {
            pthread_cond_signal(&pool->lanes[i].wake);
        }
    }
}

bool pool_withdraw(struct pool *pool, struct job *job) {
    pthread_mutex_lock(&pool->lock);
    bool waiting = job->waiting;
    if (waiting) {
        dequeue(pool, job);
    }
    pthread_mutex_unlock(&pool->lock);
    return waiting;
}

struct job *pool_collect(struct pool *pool) {
    if (!list_first(&pool->collected)) {
        pthread_mutex_lock(&pool->lock);
        pool->caller_sleeps = false;
        for (struct link *link; (link = list_first(&pool->finished));) {
            list_append(&pool->collected, link);
        }
        pthread_mutex_unlock(&pool->lock);
    }
    struct job *job = job_at(list_first(&pool->collected));
    if (job) {
        list_remove(&job->link);
    }
    return job;
}

int pool_descriptor(const struct pool *pool) {
    return pool->descriptor;
}

bool pool_may_sleep(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    bool sleeps = pool->caller_sleeps =
        !list_first(&pool->finished) && !list_first(&pool->collected);
    pthread_mutex_unlock(&pool->lock);
    return sleeps;
}

struct pool_load pool_load(struct pool *pool) {
    struct pool_load load = {0};
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < POOL_LANES; i++) {
        load.workers += stands_by(i) ? 0 : pool->lanes[i].workers;
        *(stands_by(i) ? &load.standby_busy : &load.busy) += pool->lanes[i].busy;
        load.waiting += pool->lanes[i].length;
    }
    pthread_mutex_unlock(&pool->lock);
    return load;
}
