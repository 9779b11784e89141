#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/util.h"
#include "runtime/pool.h"
#include "unit.h"

#define SMALL 1
#define LARGE SIZE_MAX / 1024

/* A job that holds its worker until the test lets it go. */
struct probe {
    struct job job;
    sem_t go;
    atomic_bool started, cancelled, released;
};

static void hold(struct job *job) {
    (void)job;
}

static void run(struct job *job) {
    struct probe *probe = (struct probe *)job;
    probe->started = true;
    sem_wait(&probe->go);
}

static void cancel(struct job *job) {
    ((struct probe *)job)->cancelled = true;
}

static void release(struct job *job) {
    ((struct probe *)job)->released = true;
}

static const struct job_handlers handlers = {hold, run, cancel, release};

static enum pool_verdict submit(struct pool *pool, struct probe *probe, size_t weight) {
    *probe = (struct probe){.job.weight = weight};
    sem_init(&probe->go, 0, 0);
    return pool_submit(pool, &probe->job);
}

static void await(const atomic_bool *flag) {
    for (int tries = 0; tries < 10000 && !*flag; tries++) {
        usleep(1000);
    }
    assert_true(*flag);
}

static void start(struct pool *pool, struct probe *probe, size_t weight) {
    assert_int_equal(submit(pool, probe, weight), POOL_ACCEPTED);
    await(&probe->started);
}

static void finish(struct probe *probe) {
    sem_post(&probe->go);
    await(&probe->released);
}

TEST(a_general_worker_takes_the_oldest_job_of_any_lane) {
    static struct probe large, small, waiting[4];
    struct pool *pool = pool_create(1, 8, &handlers);
    start(pool, &large, LARGE);
    start(pool, &small, SMALL);
    for (size_t i = 0; i < LENGTH(waiting); i++) {
        submit(pool, &waiting[i], i == 1 || i == 2 ? SMALL : LARGE);
    }
    finish(&large);
    for (size_t i = 0; i < LENGTH(waiting); i++) {
        await(&waiting[i].started);
        assert_int_equal(pool_load(pool).waiting, LENGTH(waiting) - 1 - i);
        finish(&waiting[i]);
    }
    finish(&small);
    pool_destroy(pool);
}

TEST(a_backlog_of_small_jobs_wakes_a_general_worker) {
    static struct probe first, second, third;
    struct pool *pool = pool_create(1, 8, &handlers);
    usleep(50000); /* for both workers to fall asleep */
    start(pool, &first, SMALL);
    submit(pool, &second, SMALL_JOB_WEIGHT);
    submit(pool, &third, SMALL_JOB_WEIGHT);
    await(&second.started);
    finish(&second);
    finish(&third);
    finish(&first);
    pool_destroy(pool);
}

TEST(each_lane_is_bounded_and_closing_cancels_what_waits) {
    static struct probe running, waiting, refused, small;
    struct pool *pool = pool_create(1, 1, &handlers);
    start(pool, &running, LARGE);
    assert_int_equal(submit(pool, &waiting, LARGE), POOL_ACCEPTED);
    assert_int_equal(submit(pool, &refused, LARGE), POOL_FULL);
    start(pool, &small, SMALL);
    finish(&small);
    pool_close(pool);
    assert_true(waiting.cancelled && waiting.released && !waiting.started && !running.cancelled);
    assert_int_equal(submit(pool, &refused, SMALL), POOL_CLOSED);
    finish(&running);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_general_worker_takes_the_oldest_job_of_any_lane),
        cmocka_unit_test(a_backlog_of_small_jobs_wakes_a_general_worker),
        cmocka_unit_test(each_lane_is_bounded_and_closing_cancels_what_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
