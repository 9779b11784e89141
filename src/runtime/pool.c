#include "runtime/pool.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define HEAVIEST (POOL_LANES - 1)
#define STACK_SIZE MIB /* musl's default is too small for cJSON's deepest recursion */

/* A slice counts from the job's first nudge. The last is enough for any file of a contest's size.
 */
static const size_t weight_limits[POOL_LANES] = {SMALL_JOB_WEIGHT, 2 * MIB, 32 * MIB, SIZE_MAX};
static const int64_t slices[HEAVIEST] = {NS_PER_MS / 2, 20 * NS_PER_MS, 250 * NS_PER_MS};

/* The jobs that wait in a lane, and the seats that take nothing heavier. */
struct lane {
    struct pool *pool;
    struct link jobs;
    size_t length, weight;
    pthread_cond_t wake;
    size_t seats, busy;
    struct job *running; /* in a lighter lane's one seat */
    bool resumed_last;   /* so it is a new job's turn */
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
    size_t threads;
    pthread_t last_ended; /* each thread that ends joins the one before */
    bool any_ended;
    pthread_cond_t ended;
};

static struct job *job_at(struct link *link) {
    return link ? OWNER(link, struct job, link) : NULL;
}

static void enqueue(struct job *job, struct lane *lane) {
    job->lane = lane;
    job->queued = clock_now();
    list_append(&lane->jobs, &job->link);
    lane->length++;
    lane->weight += job->weight;
}

static void dequeue(struct job *job) {
    list_remove(&job->link);
    job->state = JOB_TAKEN;
    job->lane->length--;
    job->lane->weight -= job->weight;
}

static struct job *oldest_job(const struct lane *heaviest, bool only_new) {
    struct job *oldest = NULL;
    for (const struct lane *lane = heaviest->pool->lanes; lane <= heaviest; lane++) {
        struct link *link = lane->jobs.next;
        while (only_new && link != &lane->jobs && job_at(link)->resume) {
            link = link->next;
        }
        struct job *job = link == &lane->jobs ? NULL : job_at(link);
        oldest = job && (!oldest || job->queued < oldest->queued) ? job : oldest;
    }
    return oldest;
}

/* New jobs take turns with paused ones, or they would wait for a slice of each of those. */
static struct job *next_job(const struct lane *seat) {
    struct job *job = seat->resumed_last ? oldest_job(seat, true) : NULL;
    return job ? job : oldest_job(seat, false);
}

/* Returns the seat that the job had, or NULL. */
static struct lane *unseat(struct job *job) {
    struct lane *seat = job->seat;
    if (seat) {
        seat->busy--;
        seat->running = NULL;
    }
    job->seat = NULL;
    return seat;
}

/* Returns the seat that this thread has afterwards, or NULL. */
static struct lane *take(struct job *job, struct lane *seat) {
    struct pool *pool = seat->pool;
    dequeue(job);
    seat->busy++;
    seat->running = job;
    seat->resumed_last = job->resume != NULL;
    job->seat = seat;
    job->seated = clock_now();
    job->cpu_when_nudged = 0;
    if (job->resume) {
        pthread_cond_signal(job->resume);
        return NULL;
    }
    pthread_mutex_unlock(&pool->lock);
    current_interrupt = &job->interrupt;
    pool->run(job);
    current_interrupt = NULL;
    pthread_mutex_lock(&pool->lock);
    list_append(&pool->finished, &job->link);
    return unseat(job);
}

static void *work(void *argument) {
    struct lane *seat = argument;
    struct pool *pool = seat->pool;
    pthread_setname_np(pthread_self(), "worker");
    pthread_mutex_lock(&pool->lock);
    while (seat && !pool->closed) {
        struct job *job = next_job(seat);
        /* The caller is told after a run of small jobs, not after each. */
        if (pool->caller_sleeps && list_first(&pool->finished) && !(job && seat == pool->lanes)) {
            pool->caller_sleeps = false;
            pthread_mutex_unlock(&pool->lock);
            eventfd_write(pool->descriptor, 1);
            pthread_mutex_lock(&pool->lock);
        } else if (job) {
            seat = take(job, seat);
        } else {
            pthread_cond_wait(&seat->wake, &pool->lock);
        }
    }
    if (pool->any_ended) {
        pthread_join(pool->last_ended, NULL);
    }
    pool->last_ended = pthread_self();
    pool->any_ended = true;
    pool->threads--;
    pthread_cond_signal(&pool->ended);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_thread(struct lane *seat) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    bool started = pthread_create(&thread, &attributes, work, seat) == 0;
    pthread_attr_destroy(&attributes);
    seat->pool->threads += started;
    return started;
}

/* A middle lane's seat stands by until no general one is free. And waking a thread costs more than
 * a tiny job, so only a real backlog of those gets help. */
static void wake_and_unlock(struct pool *pool) {
    const struct lane *small = &pool->lanes[0];
    const struct lane *general = &pool->lanes[HEAVIEST];
    size_t jobs = small->weight > SMALL_JOB_WEIGHT ? small->length : 0;
    for (size_t i = 1; i < POOL_LANES; i++) {
        jobs += pool->lanes[i].length;
    }
    size_t wanted[POOL_LANES] = {[HEAVIEST] = min_size(jobs, general->seats - general->busy)};
    for (size_t i = 0; i < HEAVIEST; i++) {
        wanted[i] = pool->lanes[i].length > 0 && (i == 0 || jobs > wanted[HEAVIEST]);
    }
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < POOL_LANES; i++) {
        for (; wanted[i] > 0; wanted[i]--) {
            pthread_cond_signal(&pool->lanes[i].wake);
        }
    }
}

static bool step_aside(struct interrupt *interrupt) {
    struct job *job = OWNER(interrupt, struct job, interrupt);
    struct pool *pool = job->lane->pool;
    pthread_mutex_lock(&pool->lock);
    size_t most = pool->lanes[HEAVIEST].seats + HEAVIEST + MOST_PAUSED;
    bool replaced = job->seat && pool->threads < most && start_thread(job->seat);
    if (replaced) {
        unseat(job);
        job->ran += clock_now() - job->seated;
    }
    pthread_mutex_unlock(&pool->lock);
    return replaced;
}

/* A job that is told to stop needs no seat for that. */
static void come_back(struct interrupt *interrupt) {
    struct job *job = OWNER(interrupt, struct job, interrupt);
    struct pool *pool = job->lane->pool;
    pthread_cond_t resume = PTHREAD_COND_INITIALIZER;
    pthread_mutex_lock(&pool->lock);
    if (!(interrupt->flags & INTERRUPT_STOP)) {
        job->state = JOB_PAUSED;
        job->resume = &resume;
        enqueue(job, job->lane);
        wake_and_unlock(pool);
        pthread_mutex_lock(&pool->lock);
        while (job->state == JOB_PAUSED) {
            pthread_cond_wait(&resume, &pool->lock);
        }
        job->resume = NULL;
        interrupt->paused += clock_now() - job->queued;
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&resume);
}

/* It goes by CPU time, so that a busy machine does not push a short job among the long ones. */
static void check_slice(struct interrupt *interrupt) {
    struct job *job = OWNER(interrupt, struct job, interrupt);
    struct lane *seat = job->seat;
    int64_t cpu = clock_read(CLOCK_THREAD_CPUTIME_ID);
    job->cpu_when_nudged = job->cpu_when_nudged ? job->cpu_when_nudged : cpu;
    size_t index = seat ? (size_t)(seat - seat->pool->lanes) : HEAVIEST;
    if (index < HEAVIEST && cpu - job->cpu_when_nudged >= slices[index] && step_aside(interrupt)) {
        job->lane = seat + 1;
        come_back(interrupt);
    }
}

struct pool *pool_create(size_t workers, size_t capacity, void (*run)(struct job *job)) {
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        return NULL;
    }
    *pool = (struct pool){run, capacity, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                          .lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
    list_init(&pool->finished);
    list_init(&pool->collected);
    bool ok = pool->descriptor >= 0;
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < POOL_LANES; i++) {
        struct lane *lane = &pool->lanes[i];
        *lane = (struct lane){pool, .wake = PTHREAD_COND_INITIALIZER,
                              .seats = i == HEAVIEST ? workers : 1};
        list_init(&lane->jobs);
        for (size_t seat = 0; ok && seat < lane->seats; seat++) {
            ok = start_thread(lane);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    if (!ok) {
        pool_destroy(pool);
    }
    return ok ? pool : NULL;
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
    while (pool->threads > 0) {
        pthread_cond_wait(&pool->ended, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    if (pool->any_ended) {
        pthread_join(pool->last_ended, NULL);
    }
    close(pool->descriptor);
    free(pool);
}

bool pool_submit(struct pool *pool, struct job *job) {
    struct lane *lane = pool->lanes;
    const struct lane *general = &pool->lanes[HEAVIEST];
    while (job->weight > weight_limits[lane - pool->lanes]) {
        lane++;
    }
    job->interrupt = (struct interrupt){0, check_slice, step_aside, come_back, 0};
    list_init(&job->link);
    pthread_mutex_lock(&pool->lock);
    /* A job that an idle thread is about to take is not waiting. Small jobs seldom get help. */
    size_t idle = lane->seats - lane->busy;
    idle += lane > pool->lanes && lane < general ? general->seats - general->busy : 0;
    bool accepted = lane->length < pool->capacity + idle;
    if (accepted) {
        job->state = JOB_QUEUED;
        enqueue(job, lane);
    }
    pthread_mutex_unlock(&pool->lock);
    pool->has_news |= accepted;
    return accepted;
}

void pool_wake(struct pool *pool) {
    if (pool->has_news) {
        pool->has_news = false;
        pthread_mutex_lock(&pool->lock);
        wake_and_unlock(pool);
    }
}

void pool_nudge(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < HEAVIEST; i++) {
        if (pool->lanes[i].running) {
            pool->lanes[i].running->interrupt.flags |= INTERRUPT_NUDGE;
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

bool pool_withdraw(struct pool *pool, struct job *job, bool or_stop) {
    pthread_mutex_lock(&pool->lock);
    bool is_new = job->state == JOB_QUEUED;
    job->interrupt.flags |= or_stop ? INTERRUPT_STOP : 0;
    if (is_new) {
        dequeue(job);
    } else if (or_stop && job->state == JOB_PAUSED) {
        dequeue(job);
        pthread_cond_signal(job->resume);
    }
    pthread_mutex_unlock(&pool->lock);
    return is_new;
}

int64_t pool_time_run(struct pool *pool, const struct job *job) {
    pthread_mutex_lock(&pool->lock);
    int64_t time = job->ran + (job->seat ? clock_now() - job->seated : 0);
    pthread_mutex_unlock(&pool->lock);
    return time;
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
        bool stands_by = i > 0 && i < HEAVIEST;
        load.workers += stands_by ? 0 : pool->lanes[i].seats;
        *(stands_by ? &load.standby_busy : &load.busy) += pool->lanes[i].busy;
        load.waiting += pool->lanes[i].length;
    }
    pthread_mutex_unlock(&pool->lock);
    return load;
}
