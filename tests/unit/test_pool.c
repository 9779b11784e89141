#include <glob.h>
#include <poll.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "runtime/pool.h"
#include "unit.h"

static const size_t weights[POOL_LANES] = {1, MIB, 10 * MIB, 100 * MIB};
#define SMALL weights[0]
#define LARGE weights[POOL_LANES - 1]

/* A job that holds its seat until the test lets it go. One that works asks `should_stop`. */
struct probe {
    struct job job;
    sem_t go;
    atomic_bool started, works, was_stopped;
    atomic_uint starts;
};

static struct pool *pool;

static void run(struct job *job) {
    struct probe *probe = (struct probe *)job;
    probe->starts++;
    probe->started = true;
    while (sem_trywait(&probe->go) != 0) {
        if (probe->works && should_stop()) {
            probe->was_stopped = true;
            return;
        }
        probe->works ? sched_yield() : usleep(1000);
    }
}

/* Reads each thread's state, so that afterwards only a wake-up can start a job. */
static void await_sleep(void) {
    for (size_t awake = SIZE_MAX; awake > 1; usleep(1000)) {
        glob_t threads;
        glob("/proc/self/task/*/stat", 0, NULL, &threads);
        awake = 0;
        for (size_t i = 0; i < threads.gl_pathc; i++) {
            char state = 'S';
            FILE *file = fopen(threads.gl_pathv[i], "r");
            awake += file && fscanf(file, "%*d %*s %c", &state) == 1 && state != 'S';
            (void)(file && fclose(file));
        }
        globfree(&threads);
    }
}

static void create_pool(size_t workers, size_t capacity) {
    pool = pool_create(workers, capacity, run);
    await_sleep();
}

static bool submit(struct probe *probe, size_t weight) {
    *probe = (struct probe){.job.weight = weight};
    sem_init(&probe->go, 0, 0);
    bool accepted = pool_submit(pool, &probe->job);
    pool_wake(pool);
    return accepted;
}

static void await_start(const struct probe *probe) {
    for (int tries = 0; tries < 10000 && !probe->started; tries++) {
        usleep(1000);
    }
    assert_true(probe->started);
}

static void start(struct probe *probe, size_t weight) {
    assert_true(submit(probe, weight));
    await_start(probe);
}

static void finish(struct probe *probe) {
    sem_post(&probe->go);
    struct job *job = NULL;
    for (int tries = 0; tries < 10000 && !(job = pool_collect(pool)); tries++) {
        usleep(1000);
    }
    assert_ptr_equal(job, &probe->job);
}

/* Holds the general worker, and then the worker of each lighter lane. */
static void occupy(struct probe *probes) {
    for (size_t lane = POOL_LANES; lane-- > 0;) {
        start(&probes[lane], weights[lane]);
    }
}

static void destroy_pool(struct probe *running, size_t count) {
    for (size_t i = 0; i < count; i++) {
        finish(&running[i]);
    }
    pool_destroy(pool);
}

TEST(no_job_waits_for_a_far_heavier_one) {
    static struct probe running[POOL_LANES], waiting[POOL_LANES];
    create_pool(1, 8);
    for (size_t lane = POOL_LANES; lane-- > 0;) {
        start(&running[lane], weights[lane]);
        assert_true(submit(&waiting[lane], weights[lane]));
    }
    assert_int_equal(pool_load(pool).waiting, POOL_LANES);
    for (size_t lane = 0; lane < POOL_LANES; lane++) {
        assert_true(pool_withdraw(pool, &waiting[lane].job, false));
        assert_false(pool_withdraw(pool, &running[lane].job, false));
    }
    destroy_pool(running, POOL_LANES);
}

TEST(a_general_worker_takes_the_oldest_job_of_any_lane) {
    static const size_t lanes[] = {3, 0, 2, 0, 3, 1};
    static struct probe running[POOL_LANES], waiting[LENGTH(lanes)];
    create_pool(1, 8);
    occupy(running);
    for (size_t i = 0; i < LENGTH(lanes); i++) {
        assert_true(submit(&waiting[i], weights[lanes[i]]));
    }
    finish(&running[POOL_LANES - 1]);
    for (size_t i = 0; i < LENGTH(lanes); i++) {
        await_start(&waiting[i]);
        assert_int_equal(pool_load(pool).waiting, LENGTH(lanes) - 1 - i);
        finish(&waiting[i]);
    }
    destroy_pool(running, POOL_LANES - 1);
}

TEST(a_worker_stands_by_until_no_general_one_is_free) {
    static struct probe probes[3];
    create_pool(2, 8);
    for (size_t i = 0; i < LENGTH(probes); i++) {
        start(&probes[i], weights[1]);
        assert_int_equal(pool_load(pool).standby_busy, i == 2);
    }
    destroy_pool(probes, LENGTH(probes));
}

TEST(a_backlog_of_small_jobs_wakes_a_general_worker) {
    static struct probe probes[3];
    create_pool(1, 8);
    start(&probes[2], SMALL);
    submit(&probes[0], SMALL_JOB_WEIGHT);
    submit(&probes[1], SMALL_JOB_WEIGHT);
    await_start(&probes[0]);
    destroy_pool(probes, LENGTH(probes));
}

TEST(each_lane_is_bounded_by_itself) {
    static struct probe running[POOL_LANES], waiting[POOL_LANES], refused;
    create_pool(1, 1);
    occupy(running);
    for (size_t lane = 0; lane < POOL_LANES; lane++) {
        assert_true(submit(&waiting[lane], weights[lane]));
        assert_false(submit(&refused, weights[lane]));
    }
    for (size_t lane = 0; lane < POOL_LANES; lane++) {
        assert_true(pool_withdraw(pool, &waiting[lane].job, false));
    }
    destroy_pool(running, POOL_LANES);
}

TEST(a_finished_job_wakes_a_caller_that_sleeps) {
    static struct probe probe;
    create_pool(1, 1);
    start(&probe, LARGE);
    struct pollfd descriptor = {pool_descriptor(pool), .events = POLLIN};
    assert_true(pool_may_sleep(pool));
    assert_int_equal(poll(&descriptor, 1, 0), 0);
    sem_post(&probe.go);
    assert_int_equal(poll(&descriptor, 1, 10000), 1);
    assert_false(pool_may_sleep(pool));
    destroy_pool(&probe, 1);
}

TEST(jobs_that_an_idle_general_worker_is_about_to_take_are_not_waiting) {
    static struct probe probes[3];
    create_pool(1, 0);
    for (size_t i = 0; i < LENGTH(probes); i++) {
        probes[i] = (struct probe){.job.weight = weights[1]};
        sem_init(&probes[i].go, 0, 0);
        assert_int_equal(pool_submit(pool, &probes[i].job), i < 2);
    }
    pool_wake(pool);
    await_start(&probes[0]);
    await_start(&probes[1]);
    destroy_pool(probes, 2);
}

TEST(small_jobs_that_have_left_the_queue_are_no_backlog) {
    static struct probe running, waiting;
    create_pool(1, 8);
    start(&running, SMALL_JOB_WEIGHT);
    assert_true(submit(&waiting, SMALL));
    await_sleep(); /* a thread that was woken has then started it */
    assert_true(pool_withdraw(pool, &waiting.job, false));
    destroy_pool(&running, 1);
}

static void nudge_until_waiting(size_t count) {
    for (int tries = 0; tries < 60000 && pool_load(pool).waiting < count; tries++) {
        pool_nudge(pool);
        usleep(1000);
    }
    assert_int_equal(pool_load(pool).waiting, count);
}

/* Leaves `probe` paused in the heaviest lane, behind `held`. */
static void climb(struct probe *held, struct probe *probe) {
    start(held, LARGE);
    start(probe, SMALL);
    probe->works = true;
    do {
        nudge_until_waiting(1);
        usleep(1000);
    } while (pool_load(pool).waiting == 0 || pool_time_run(pool, &probe->job) < 270 * NS_PER_MS ||
             pool_load(pool).standby_busy > 0);
}

TEST(a_job_that_outlasts_its_lanes_moves_up_and_is_not_run_again) {
    static struct probe held, probe, others[POOL_LANES - 1];
    create_pool(1, 8);
    climb(&held, &probe);
    for (size_t lane = 0; lane < LENGTH(others); lane++) {
        start(&others[lane], weights[lane]);
        finish(&others[lane]);
    }
    assert_false(pool_withdraw(pool, &probe.job, false));
    finish(&held);
    finish(&probe);
    assert_true(probe.starts == 1 && !probe.was_stopped && probe.job.interrupt.paused > 0);
    start(&held, LARGE); /* the seat has come back with its new thread */
    destroy_pool(&held, 1);
}

TEST(a_paused_job_needs_no_seat_to_stop) {
    static struct probe held, probe;
    create_pool(1, 8);
    climb(&held, &probe);
    assert_false(pool_withdraw(pool, &probe.job, true));
    while (!pool_collect(pool)) {
        usleep(1000);
    }
    assert_true(probe.was_stopped && pool_load(pool).waiting == 0);
    destroy_pool(&held, 1);
}

TEST(new_jobs_take_turns_with_paused_ones) {
    static struct probe held[POOL_LANES - 1], paused[2], fresh;
    create_pool(1, 8);
    for (size_t lane = POOL_LANES; --lane > 0;) {
        start(&held[lane - 1], weights[lane]);
    }
    for (size_t i = 0; i < LENGTH(paused); i++) {
        start(&paused[i], SMALL);
        paused[i].works = true;
        nudge_until_waiting(i + 1);
    }
    assert_true(submit(&fresh, weights[1]));
    finish(&held[0]);
    finish(&paused[0]);
    await_start(&fresh);
    finish(&fresh);
    finish(&paused[1]);
    destroy_pool(held + 1, LENGTH(held) - 1);
}

TEST(past_the_most_paused_a_job_keeps_its_seat) {
    static struct probe held[POOL_LANES - 1], probes[MOST_PAUSED + 2];
    create_pool(1, LENGTH(probes));
    for (size_t lane = POOL_LANES; --lane > 0;) {
        start(&held[lane - 1], weights[lane]);
    }
    for (size_t i = 0; i <= MOST_PAUSED; i++) {
        start(&probes[i], SMALL);
        probes[i].works = true;
        nudge_until_waiting(min_size(i + 1, MOST_PAUSED));
    }
    assert_true(submit(&probes[MOST_PAUSED + 1], SMALL));
    while (pool_time_run(pool, &probes[MOST_PAUSED].job) < 100 * NS_PER_MS) {
        pool_nudge(pool);
        usleep(1000);
    }
    assert_true(pool_withdraw(pool, &probes[MOST_PAUSED + 1].job, true));
    for (size_t i = 0; i <= MOST_PAUSED; i++) {
        pool_withdraw(pool, &probes[i].job, true);
        while (!pool_collect(pool)) {
            usleep(100);
        }
    }
    destroy_pool(held, LENGTH(held));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_job_waits_for_a_far_heavier_one),
        cmocka_unit_test(a_general_worker_takes_the_oldest_job_of_any_lane),
        cmocka_unit_test(a_worker_stands_by_until_no_general_one_is_free),
        cmocka_unit_test(a_backlog_of_small_jobs_wakes_a_general_worker),
        cmocka_unit_test(a_job_that_outlasts_its_lanes_moves_up_and_is_not_run_again),
        cmocka_unit_test(a_paused_job_needs_no_seat_to_stop),
        cmocka_unit_test(new_jobs_take_turns_with_paused_ones),
        cmocka_unit_test(past_the_most_paused_a_job_keeps_its_seat),
        cmocka_unit_test(each_lane_is_bounded_by_itself),
        cmocka_unit_test(a_finished_job_wakes_a_caller_that_sleeps),
        cmocka_unit_test(jobs_that_an_idle_general_worker_is_about_to_take_are_not_waiting),
        cmocka_unit_test(small_jobs_that_have_left_the_queue_are_no_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
