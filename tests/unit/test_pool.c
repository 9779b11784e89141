#include <poll.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "runtime/pool.h"
#include "unit.h"

static const size_t weights[POOL_LANES] = {1, MIB, 10 * MIB, 100 * MIB};
#define SMALL weights[0]
#define LARGE weights[POOL_LANES - 1]

/* A job that holds its worker until the test lets it go. */
struct probe {
    struct job job;
    sem_t go;
    atomic_bool started;
};

static struct pool *pool;

static void run(struct job *job) {
    struct probe *probe = (struct probe *)job;
    probe->started = true;
    sem_wait(&probe->go);
}

static void create_pool(size_t workers, size_t capacity) {
    pool = pool_create(workers, capacity, run);
    usleep(50000); /* for the workers to fall asleep, so that only a wake-up starts a job */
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
        assert_true(pool_withdraw(pool, &waiting[lane].job));
        assert_false(pool_withdraw(pool, &running[lane].job));
    }
    for (size_t limit = SMALL_JOB_WEIGHT; limit < 30000000; limit = pool_lane_limit(limit + 1)) {
        assert_in_range(pool_lane_limit(limit + 1), limit + 1, 64 * limit);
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
        assert_true(pool_withdraw(pool, &waiting[lane].job));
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
    usleep(50000); /* for a worker to start it, if one was woken */
    assert_true(pool_withdraw(pool, &waiting.job));
    destroy_pool(&running, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_job_waits_for_a_far_heavier_one),
        cmocka_unit_test(a_general_worker_takes_the_oldest_job_of_any_lane),
        cmocka_unit_test(a_worker_stands_by_until_no_general_one_is_free),
        cmocka_unit_test(a_backlog_of_small_jobs_wakes_a_general_worker),
        cmocka_unit_test(each_lane_is_bounded_by_itself),
        cmocka_unit_test(a_finished_job_wakes_a_caller_that_sleeps),
        cmocka_unit_test(jobs_that_an_idle_general_worker_is_about_to_take_are_not_waiting),
        cmocka_unit_test(small_jobs_that_have_left_the_queue_are_no_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
