#include "runtime/pool.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define STACK_SIZE MIB /* musl's default is too small for cJSON's deepest recursion */
#define SLICE (NS_PER_MS / 2)
#define PROTECTED_TURN (20 * NS_PER_MS) /* of CPU time */

struct jobs {
    struct link list;
    size_t count;
};

struct pool {
    void (*run)(struct job *job);
    size_t slots, max_queued;
    int64_t max_cpu;
    int event_fd;
    bool needs_wake;       /* jobs were submitted since the last wake-up; only the loop uses it */
    struct link collected; /* finished jobs, dequeued in one batch; only the loop uses it */

    pthread_mutex_t lock;
    bool closed, loop_is_asleep;
    struct jobs
        by_state[JOB_DONE + 1]; /* by state: JOB_READY is sorted by CPU time, the rest FIFO */
    struct jobs long_jobs;      /* in the order of their turns to be protected */

    size_t threads; /* at least one for each slot, and for each job that has left its slot */
    pthread_cond_t wake, ended;
    pthread_t last_ended; /* each thread that ends joins the one before */
    bool any_ended;
};

static struct job *job_at(struct link *link) {
    return link ? container_of(link, struct job, link) : NULL;
}

static struct job *first_in(const struct pool *pool, enum job_state state) {
    return job_at(list_first(&pool->by_state[state].list));
}

static void dequeue(struct job *job) {
    list_remove(&job->link);
    job->pool->by_state[job->state].count--;
}

static void enqueue(struct job *job, enum job_state state) {
    struct jobs *jobs = &job->pool->by_state[state];
    struct link *before = &jobs->list;
    while (state == JOB_READY && before->previous != &jobs->list &&
           job_at(before->previous)->cpu > job->cpu) {
        before = before->previous;
    }
    list_append(before, &job->link);
    jobs->count++;
    job->state = state;
}

static void move(struct job *job, enum job_state state) {
    if (job->state == JOB_READY) {
        pthread_cond_signal(job->wake);
    }
    dequeue(job);
    enqueue(job, state);
}

/* The first long job that could run. NULL if there is none. */
static struct job *protected_job(const struct pool *pool) {
    const struct link *list = &pool->long_jobs.list;
    for (struct link *link = list->next; link != list; link = link->next) {
        struct job *job = container_of(link, struct job, long_link);
        if (job->state != JOB_BLOCKED) {
            return job;
        }
    }
    return NULL;
}

/* The job that gets the next slot; or NULL. */
static struct job *next_job(const struct pool *pool) {
    struct job *protected = protected_job(pool);
    if (protected && protected->state == JOB_READY) {
        return protected;
    }
    return first_in(pool, pool->by_state[JOB_NEW].count > 0 ? JOB_NEW : JOB_READY);
}

static size_t free_slots(const struct pool *pool) {
    return pool->slots - pool->by_state[JOB_RUNNING].count;
}

/* Gives free slots to ready jobs while they are next. If a new job is next, returns it, because it
 * needs a thread; otherwise returns NULL. */
static struct job *fill_slots(struct pool *pool) {
    for (struct job *job; free_slots(pool) > 0 && (job = next_job(pool));) {
        if (job->state == JOB_NEW) {
            return job;
        }
        move(job, JOB_RUNNING);
    }
    return NULL;
}

/* Fills the free slots, on behalf of a thread that will not run a new job itself. */
static void hand_over_slots(struct pool *pool) {
    if (fill_slots(pool)) {
        pthread_cond_signal(&pool->wake);
    }
}

static size_t threads_needed(const struct pool *pool) {
    return pool->slots + pool->by_state[JOB_READY].count + pool->by_state[JOB_BLOCKED].count;
}

static bool is_long(const struct job *job) {
    return list_first(&job->long_link) != NULL;
}

static void run_job(struct pool *pool, struct job *job) {
    move(job, JOB_RUNNING);
    pthread_mutex_unlock(&pool->lock);
    job->started_at = clock_now();
    current_job = &job->context;
    pool->run(job);
    current_job = NULL;
    pthread_mutex_lock(&pool->lock);
    pool->long_jobs.count -= is_long(job);
    list_remove(&job->long_link);
    move(job, JOB_DONE);
}

static void *worker_main(void *argument) {
    struct pool *pool = argument;
    pthread_setname_np(pthread_self(), "worker");
    /* Otherwise a worker that is woken takes the CPU from the loop, which is still submitting. */
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    pthread_mutex_lock(&pool->lock);
    while (!pool->closed) {
        struct job *job = fill_slots(pool);
        if (job) {
            run_job(pool, job);
        } else if (pool->loop_is_asleep && pool->by_state[JOB_DONE].count > 0) {
            pool->loop_is_asleep = false;
            pthread_mutex_unlock(&pool->lock);
            eventfd_write(pool->event_fd, 1);
            pthread_mutex_lock(&pool->lock);
        } else if (pool->threads <= threads_needed(pool) + pool->slots) {
            pthread_cond_wait(&pool->wake, &pool->lock); /* a few idle threads are kept */
        } else {
            break;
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

static bool start_thread(struct pool *pool) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    bool started = pthread_create(&thread, &attributes, worker_main, pool) == 0;
    pthread_attr_destroy(&attributes);
    pool->threads += started;
    return started;
}

/* Locks the pool for a job that may have to leave its slot. Such a job keeps its thread, so their
 * number is bounded, and a job past the bound unwinds. */
static void lock_as_long_job(struct job *job) {
    struct pool *pool = job->pool;
    pthread_mutex_lock(&pool->lock);
    if (is_long(job)) {
        return;
    }
    if (pool->long_jobs.count == pool->slots + pool->max_queued) {
        pthread_mutex_unlock(&pool->lock);
        unwind(UNWIND_QUEUE_FULL);
    }
    list_append(&pool->long_jobs.list, &job->long_link);
    pool->long_jobs.count++;
}

/* Another thread must exist to use the slot. If none can be started, the job keeps its slot. A
 * preempted job is JOB_BLOCKED only until `await_slot`. */
static void leave_slot(struct job *job) {
    struct pool *pool = job->pool;
    job->left_slot_at = clock_now();
    if (pool->threads > threads_needed(pool) || start_thread(pool)) {
        move(job, JOB_BLOCKED);
    }
}

/* A job that is cancelled needs no slot to unwind. */
static void await_slot(struct job *job) {
    struct pool *pool = job->pool;
    pthread_cond_t wake = PTHREAD_COND_INITIALIZER;
    job->wake = &wake;
    if (job->state == JOB_BLOCKED && !job->context.cancelled) {
        move(job, JOB_READY);
    }
    hand_over_slots(pool);
    while (job->state == JOB_READY) {
        pthread_cond_wait(&wake, &pool->lock);
    }
    job->wake = NULL;
    pthread_cond_destroy(&wake);
    job->context.paused += clock_now() - job->left_slot_at;
}

/* A job may run an eighth ahead of the next one. This hysteresis keeps long jobs from thrashing. */
static bool should_preempt(const struct job *job) {
    const struct job *protected = protected_job(job->pool);
    const struct job *next = next_job(job->pool);
    return next && job != protected && free_slots(job->pool) == 0 &&
           (next == protected || job->cpu >= next->cpu + next->cpu / 8 + SLICE);
}

/* Records the job's CPU time, and passes the protection on at the end of its turn. */
static void count_cpu(struct job *job, int64_t cpu) {
    struct pool *pool = job->pool;
    job->cpu_in_turn += job == protected_job(pool) ? cpu - job->cpu : 0;
    job->cpu = cpu;
    if (job->cpu_in_turn >= PROTECTED_TURN) {
        job->cpu_in_turn = 0;
        list_append(&pool->long_jobs.list, &job->long_link);
    }
}

/* The job's interrupt handler. Reading a thread's CPU time is a system call, so the count starts
 * only at the job's first tick. Most jobs end before that. */
static void handle_tick(struct job_context *context) {
    struct job *job = container_of(context, struct job, context);
    int64_t now = clock_read(CLOCK_THREAD_CPUTIME_ID);
    job->cpu_origin = job->cpu_origin ? job->cpu_origin : now;
    if (now - job->cpu_origin > context->max_cpu) {
        unwind(UNWIND_TOO_LONG);
    }
    if (now - job->cpu_origin < SLICE) {
        return;
    }
    lock_as_long_job(job);
    count_cpu(job, now - job->cpu_origin);
    if (should_preempt(job)) {
        leave_slot(job);
        await_slot(job);
    }
    pthread_mutex_unlock(&job->pool->lock);
}

static void on_block(struct job_context *context) {
    struct job *job = container_of(context, struct job, context);
    lock_as_long_job(job);
    leave_slot(job);
    hand_over_slots(job->pool);
    pthread_mutex_unlock(&job->pool->lock);
}

static void on_resume(struct job_context *context) {
    struct job *job = container_of(context, struct job, context);
    pthread_mutex_lock(&job->pool->lock);
    await_slot(job);
    pthread_mutex_unlock(&job->pool->lock);
}

struct pool *pool_create(size_t workers, size_t max_queued, int64_t max_cpu,
                         void (*run)(struct job *job)) {
    struct pool *pool = malloc(sizeof *pool);
    if (!pool) {
        return NULL;
    }
    *pool = (struct pool){
        .run = run,
        .slots = workers + 1,
        .max_queued = max_queued,
        .max_cpu = max_cpu,
        .event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .wake = PTHREAD_COND_INITIALIZER,
        .ended = PTHREAD_COND_INITIALIZER,
    };
    list_init(&pool->collected);
    list_init(&pool->long_jobs.list);
    for (size_t state = 0; state < ARRAY_SIZE(pool->by_state); state++) {
        list_init(&pool->by_state[state].list);
    }
    bool ok = pool->event_fd >= 0;
    pthread_mutex_lock(&pool->lock);
    while (ok && pool->threads < pool->slots) {
        ok = start_thread(pool);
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
    pthread_cond_broadcast(&pool->wake);
    while (pool->threads > 0) {
        pthread_cond_wait(&pool->ended, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    if (pool->any_ended) {
        pthread_join(pool->last_ended, NULL);
    }
    close(pool->event_fd);
    free(pool);
}

bool pool_submit(struct pool *pool, struct job *job) {
    *job = (struct job){{.on_interrupt = handle_tick,
                         .block = on_block,
                         .resume = on_resume,
                         .max_cpu = pool->max_cpu},
                        .queued_at = clock_now()};
    list_init(&job->link);
    list_init(&job->long_link);
    pthread_mutex_lock(&pool->lock);
    /* A job that is about to get a free slot is not waiting. */
    bool accepted = pool->by_state[JOB_NEW].count < pool->max_queued + free_slots(pool);
    if (accepted) {
        job->pool = pool;
        enqueue(job, JOB_NEW);
    }
    pthread_mutex_unlock(&pool->lock);
    pool->needs_wake |= accepted;
    return accepted;
}

/* Waking a thread costs more than a small job, so only one is woken. The next tick wakes more. */
void pool_wake(struct pool *pool) {
    if (pool->needs_wake) {
        pool->needs_wake = false;
        pthread_cond_signal(&pool->wake);
    }
}

void pool_tick(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    struct link *running = &pool->by_state[JOB_RUNNING].list;
    for (struct link *link = running->next; link != running; link = link->next) {
        job_at(link)->context.interrupt_pending = true;
    }
    size_t wanted = min_size(pool->by_state[JOB_NEW].count, free_slots(pool));
    pthread_mutex_unlock(&pool->lock);
    for (; wanted > 0; wanted--) {
        pthread_cond_signal(&pool->wake);
    }
}

bool pool_withdraw(struct pool *pool, struct job *job, bool or_cancel) {
    pthread_mutex_lock(&pool->lock);
    bool is_new = job->state == JOB_NEW;
    if (or_cancel) {
        job->context.cancelled = true;
        job->context.interrupt_pending = true;
    }
    if (is_new) {
        dequeue(job);
        job->state = JOB_DONE;
    } else if (or_cancel && job->state == JOB_READY) {
        move(job, JOB_BLOCKED);
    }
    pthread_mutex_unlock(&pool->lock);
    return is_new;
}

int64_t pool_cpu_time(struct pool *pool, const struct job *job) {
    pthread_mutex_lock(&pool->lock);
    int64_t cpu = job->cpu;
    pthread_mutex_unlock(&pool->lock);
    return cpu;
}

struct job *pool_collect(struct pool *pool) {
    if (!list_first(&pool->collected)) {
        pthread_mutex_lock(&pool->lock);
        pool->loop_is_asleep = false;
        for (struct job *job; (job = first_in(pool, JOB_DONE));) {
            dequeue(job);
            list_append(&pool->collected, &job->link);
        }
        pthread_mutex_unlock(&pool->lock);
    }
    struct job *job = job_at(list_first(&pool->collected));
    if (job) {
        list_remove(&job->link);
    }
    return job;
}

int pool_eventfd(const struct pool *pool) {
    return pool->event_fd;
}

bool pool_prepare_sleep(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    bool sleeps = pool->by_state[JOB_DONE].count == 0 && !list_first(&pool->collected);
    pool->loop_is_asleep = sleeps;
    pthread_mutex_unlock(&pool->lock);
    return sleeps;
}

struct pool_load pool_load(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    struct pool_load load = {pool->slots, pool->by_state[JOB_RUNNING].count,
                             pool->by_state[JOB_NEW].count + pool->by_state[JOB_READY].count};
    pthread_mutex_unlock(&pool->lock);
    return load;
}
