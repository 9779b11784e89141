#include <poll.h>
#include <stdatomic.h>
#include <unistd.h>

#include "runtime/pool.h"
#include "unit.h"

#define SLOTS 2 /* of a pool with one worker */

enum conduct {
    HOLDS, /* its slot, with no checkpoint */
    WORKS,
    WAITS, /* blocked */
};

/* A job that lasts until the test lets it go. */
struct probe {
    struct job job;
    _Atomic enum conduct conduct; /* which the test may change */
    atomic_bool go;
    atomic_uint starts;
    enum unwinding cause;
};

static struct pool *pool;

static void wait_blocked(struct probe *probe) {
    struct job_context *context = &probe->job.context;
    context->block(context);
    while (probe->conduct == WAITS && !probe->go) {
        usleep(1000);
    }
    context->resume(context);
    if (context->cancelled) {
        checkpoint();
    }
}

static void act(void *context) {
    struct probe *probe = context;
    probe->starts++;
    while (!probe->go) {
        if (probe->conduct == WAITS) {
            wait_blocked(probe);
        } else if (probe->conduct == WORKS) {
            checkpoint();
        } else {
            usleep(1000);
        }
    }
}

static void run(struct job *job) {
    struct probe *probe = container_of(job, struct probe, job);
    probe->cause = unwind_catch(act, probe);
}

/* Ticks, as the event loop would, until `condition` holds. */
#define AWAIT(condition)                                                                           \
    for (int tries = 0; !(condition); tries++) {                                                   \
        assert_in_range(tries, 0, 60000);                                                          \
        pool_tick(pool);                                                                           \
        usleep(1000);                                                                              \
    }

static bool submit(struct probe *probe, enum conduct conduct) {
    *probe = (struct probe){.conduct = conduct};
    bool accepted = pool_submit(pool, &probe->job);
    pool_wake(pool);
    return accepted;
}

static void start(struct probe *probe, enum conduct conduct) {
    assert_true(submit(probe, conduct));
    AWAIT(probe->starts > 0)
}

static void work_for(struct probe *probe, int64_t milliseconds) {
    start(probe, WORKS);
    AWAIT(pool_cpu_time(pool, &probe->job) >= milliseconds * NS_PER_MS)
}

static void block_job(struct probe *probe, int64_t milliseconds) {
    size_t running = pool_load(pool).running;
    work_for(probe, milliseconds);
    probe->conduct = WAITS;
    AWAIT(pool_load(pool).running == running)
}

static void collect(struct probe *probe, enum unwinding cause) {
    struct job *job = NULL;
    AWAIT((job = pool_collect(pool)))
    assert_ptr_equal(job, &probe->job);
    assert_int_equal(probe->starts, 1);
    assert_int_equal(probe->cause, cause);
}

static void finish(struct probe *probe) {
    probe->go = true;
    collect(probe, UNWIND_NONE);
}

static void cancel(struct probe *probe) {
    assert_false(pool_withdraw(pool, &probe->job, true));
    collect(probe, UNWIND_CANCELLED);
}

static int destroy_pool(void **state) {
    (void)state;
    struct pool_load load = pool_load(pool);
    if (load.running + load.waiting > 0) {
        _exit(1); /* a failed test has left jobs that never end */
    }
    pool_destroy(pool);
    return 0;
}

TEST(new_jobs_start_in_order_and_their_queue_is_bounded) {
    static struct probe probes[SLOTS + 2], refused;
    pool = pool_create(1, 2, INT64_MAX, run);
    for (size_t i = 0; i < ARRAY_SIZE(probes); i++) {
        assert_true(submit(&probes[i], HOLDS));
    }
    assert_false(submit(&refused, HOLDS));
    for (size_t i = 0; i < ARRAY_SIZE(probes); i++) {
        size_t started = min_size(i + SLOTS, ARRAY_SIZE(probes));
        AWAIT(probes[started - 1].starts > 0)
        assert_int_equal(pool_load(pool).waiting, ARRAY_SIZE(probes) - started);
        finish(&probes[i]);
    }
}

TEST(only_a_job_that_has_not_started_can_be_taken_back) {
    static struct probe held[SLOTS], waiting;
    pool = pool_create(1, 1, INT64_MAX, run);
    start(&held[0], HOLDS);
    start(&held[1], HOLDS);
    assert_true(submit(&waiting, HOLDS));
    assert_true(pool_withdraw(pool, &waiting.job, false));
    assert_false(pool_withdraw(pool, &held[0].job, false));
    finish(&held[0]);
    finish(&held[1]);
    assert_int_equal(waiting.starts, 0);
}

static int64_t cpu_of(struct probe *probe) {
    return pool_cpu_time(pool, &probe->job);
}

TEST(the_job_that_has_used_least_runs_next_and_none_is_run_twice) {
    static struct probe protected, longer, shorter, held, fresh;
    pool = pool_create(1, 8, INT64_MAX, run);
    block_job(&protected, 1);
    block_job(&longer, 300);
    block_job(&shorter, 1);
    protected.conduct = HOLDS;
    AWAIT(pool_load(pool).running == 1)
    start(&held, HOLDS);
    longer.go = true;
    AWAIT(pool_load(pool).waiting == 1)
    shorter.go = true;
    AWAIT(pool_load(pool).waiting == 2)
    assert_true(submit(&fresh, HOLDS));
    finish(&held);
    AWAIT(fresh.starts > 0)
    assert_int_equal(pool_load(pool).waiting, 2);
    finish(&fresh);
    collect(&shorter, UNWIND_NONE);
    collect(&longer, UNWIND_NONE);
    finish(&protected);
}

TEST(every_long_job_advances_though_a_new_one_always_waits) {
    static struct probe long_ones[3], held, waiting;
    pool = pool_create(1, 8, INT64_MAX, run);
    for (size_t i = 0; i < ARRAY_SIZE(long_ones); i++) {
        work_for(&long_ones[i], 1);
    }
    start(&held, HOLDS);
    assert_true(submit(&waiting, HOLDS));
    for (size_t i = 0; i < 2 * ARRAY_SIZE(long_ones); i++) {
        struct probe *probe = &long_ones[i % ARRAY_SIZE(long_ones)];
        int64_t goal = cpu_of(probe) + 30 * NS_PER_MS;
        AWAIT(cpu_of(probe) >= goal)
    }
    assert_int_equal(waiting.starts, 0);
    for (size_t i = ARRAY_SIZE(long_ones); i-- > 0;) {
        finish(&long_ones[i]);
    }
    finish(&waiting);
    finish(&held);
}

TEST(a_preempted_job_needs_no_slot_to_unwind_and_wakes_the_caller) {
    static struct probe paused, held[SLOTS];
    pool = pool_create(1, 8, INT64_MAX, run);
    block_job(&paused, 1);
    start(&held[0], HOLDS);
    start(&held[1], HOLDS);
    paused.go = true;
    AWAIT(pool_load(pool).waiting == 1)
    struct pollfd descriptor = {pool_eventfd(pool), .events = POLLIN};
    assert_true(pool_prepare_sleep(pool));
    assert_int_equal(poll(&descriptor, 1, 0), 0);
    assert_false(pool_withdraw(pool, &paused.job, true));
    assert_int_equal(poll(&descriptor, 1, 60000), 1);
    assert_false(pool_prepare_sleep(pool));
    collect(&paused, UNWIND_CANCELLED);
    finish(&held[0]);
    finish(&held[1]);
}

TEST(a_long_job_too_many_unwinds_and_short_ones_still_run) {
    static struct probe long_ones[SLOTS + 3], extra, short_one;
    pool = pool_create(1, 3, INT64_MAX, run);
    for (size_t i = 0; i < ARRAY_SIZE(long_ones); i++) {
        work_for(&long_ones[i], 1);
    }
    start(&extra, WORKS);
    collect(&extra, UNWIND_QUEUE_FULL);
    start(&short_one, HOLDS);
    finish(&short_one);
    cancel(&long_ones[0]);
    work_for(&long_ones[0], 1);
    for (size_t i = 0; i < ARRAY_SIZE(long_ones); i++) {
        cancel(&long_ones[i]);
    }
}

TEST(a_job_that_is_blocked_takes_no_slot_and_needs_one_to_go_on) {
    static struct probe blocked, held[SLOTS];
    pool = pool_create(1, 8, INT64_MAX, run);
    block_job(&blocked, 1);
    start(&held[0], HOLDS);
    start(&held[1], HOLDS);
    blocked.go = true;
    AWAIT(pool_load(pool).waiting == 1)
    finish(&held[0]);
    collect(&blocked, UNWIND_NONE);
    finish(&held[1]);
}

#define POOL_TEST(name) cmocka_unit_test_teardown(name, destroy_pool)

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(new_jobs_start_in_order_and_their_queue_is_bounded),
        POOL_TEST(only_a_job_that_has_not_started_can_be_taken_back),
        POOL_TEST(the_job_that_has_used_least_runs_next_and_none_is_run_twice),
        POOL_TEST(every_long_job_advances_though_a_new_one_always_waits),
        POOL_TEST(a_preempted_job_needs_no_slot_to_unwind_and_wakes_the_caller),
        POOL_TEST(a_long_job_too_many_unwinds_and_short_ones_still_run),
        POOL_TEST(a_job_that_is_blocked_takes_no_slot_and_needs_one_to_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
