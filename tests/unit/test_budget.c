#include <pthread.h>
#include <unistd.h>

#include "base/budget.h"
#include "base/memory.h"
#include "base/stop.h"
#include "unit.h"

#define LIMIT (512 * MIB)

/* Whether one more byte is granted while others hold `used`. */
static bool fits(size_t used, size_t need, bool on_worker) {
    static const atomic_bool impatient = true;
    struct budget budget = {.limit = LIMIT, .used = used, .used_by_large = used};
    stop_flag = &impatient;
    bool taken = budget_take(&budget, &(struct claim){0, 1, need, on_worker, 0});
    stop_flag = NULL;
    assert_int_equal(budget.used, used + taken);
    return taken;
}

TEST(the_more_a_request_needs_the_more_it_leaves) {
    static const struct {
        size_t need;
        bool on_worker;
        size_t ceiling;
    } classes[] = {
        {64 * MIB + 1, true, 384 * MIB}, {64 * MIB + 1, false, 384 * MIB},
        {64 * MIB, false, 448 * MIB},    {TINY_NEED + 1, true, 496 * MIB},
        {TINY_NEED, false, LIMIT},
    };
    for (size_t i = 0; i < LENGTH(classes); i++) {
        assert_true(fits(classes[i].ceiling - 1, classes[i].need, classes[i].on_worker));
        assert_false(fits(classes[i].ceiling, classes[i].need, classes[i].on_worker));
    }
}

TEST(a_request_that_is_almost_alone_may_take_everything) {
    struct budget budget = {.limit = LIMIT, .used = 32 * MIB + 1};
    struct claim claim = {.size = 400 * MIB, .need = 400 * MIB};
    assert_false(budget_take(&budget, &claim));
    budget_return(&budget, 1, 0);
    assert_true(budget_take(&budget, &claim));
}

TEST(modest_requests_do_not_use_up_the_share_of_large_ones) {
    struct budget budget = {.limit = LIMIT, .used = 400 * MIB};
    assert_true(budget_take(&budget, &(struct claim){60 * MIB, 10 * MIB, .need = 70 * MIB}));
    assert_int_equal(budget.used_by_large, 70 * MIB);
}

static const struct claim large = {0, 100 * MIB, 100 * MIB, .on_worker = true};

static void *take_large(void *budget) {
    return budget_take(budget, &large) ? budget : NULL;
}

TEST(one_large_request_waits_and_the_others_give_way) {
    struct budget budget = {.limit = LIMIT, .used = 300 * MIB, .used_by_large = 300 * MIB};
    pthread_t thread;
    pthread_create(&thread, NULL, take_large, &budget);
    for (int tries = 0; tries < 10000 && !budget.large_waiting; tries++) {
        usleep(1000);
    }
    assert_false(budget_take(&budget, &large));
    assert_true(budget.large_waiting);
    budget_return(&budget, 100 * MIB, 100 * MIB);
    void *taken;
    pthread_join(thread, &taken);
    assert_true(taken && !budget.large_waiting);
}

static void *make_room_for_a_waiter(void *argument) {
    struct budget *budget = argument;
    while (budget->modest_waiting == 0 && budget->used == LIMIT) {
        usleep(1000);
    }
    budget->used = 0;
    return NULL;
}

/* Whether a worker gets memory from a full budget that is emptied once somebody waits for it. */
static bool gets_memory_by_waiting(enum memory_failure earlier) {
    struct budget budget = {.limit = LIMIT, .used = LIMIT};
    struct memory memory = {.budget = &budget, .on_worker = true, .failure = earlier};
    pthread_t thread;
    pthread_create(&thread, NULL, make_room_for_a_waiter, &budget);
    bool got = memory_alloc(&memory, 1) != NULL;
    budget.used = 0;
    pthread_join(thread, NULL);
    memory_release(&memory, NULL);
    assert_int_equal(budget.modest_waiting, 0);
    return got;
}

TEST(a_worker_waits_for_memory_unless_its_request_has_already_failed) {
    assert_true(gets_memory_by_waiting(MEMORY_OK));
    assert_false(gets_memory_by_waiting(MEMORY_BUSY));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_more_a_request_needs_the_more_it_leaves),
        cmocka_unit_test(a_request_that_is_almost_alone_may_take_everything),
        cmocka_unit_test(modest_requests_do_not_use_up_the_share_of_large_ones),
        cmocka_unit_test(one_large_request_waits_and_the_others_give_way),
        cmocka_unit_test(a_worker_waits_for_memory_unless_its_request_has_already_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
