#include "base/budget.h"
#include "base/memory.h"
#include "base/stop.h"
#include "unit.h"

#define LIMIT (512 * MIB)

/* Whether one more byte is granted while others hold `used`. */
static bool fits(size_t used, size_t need, bool on_worker) {
    struct budget budget = {.limit = LIMIT, .used = used};
    bool taken = budget_take(&budget, &(struct charge){0, 1, need, on_worker});
    assert_int_equal(budget.used, used + taken);
    return taken;
}

TEST(the_more_a_request_needs_the_more_it_leaves) {
    static const struct {
        size_t need;
        bool on_worker;
        size_t ceiling;
    } classes[] = {
        {32 * MIB + 1, false, 320 * MIB}, {32 * MIB + 1, true, 384 * MIB},
        {32 * MIB, false, 432 * MIB},     {TINY_NEED + 1, true, 496 * MIB},
        {TINY_NEED, false, LIMIT},
    };
    for (size_t i = 0; i < LENGTH(classes); i++) {
        assert_true(fits(classes[i].ceiling - 1, classes[i].need, classes[i].on_worker));
        assert_false(fits(classes[i].ceiling, classes[i].need, classes[i].on_worker));
    }
}

TEST(a_request_that_is_almost_alone_may_take_everything) {
    struct budget budget = {.limit = LIMIT, .used = 32 * MIB + 1};
    struct charge charge = {.size = 400 * MIB, .need = 400 * MIB};
    assert_false(budget_take(&budget, &charge));
    budget_return(&budget, 1);
    assert_true(budget_take(&budget, &charge));
}

static struct budget full;
static size_t returns;

static bool step_aside(struct interrupt *interrupt) {
    (void)interrupt;
    full.used = 0;
    return true;
}

static void come_back(struct interrupt *interrupt) {
    (void)interrupt;
    returns++;
}

/* Whether a worker gets memory from a full budget that is emptied once it starts to wait. */
static bool gets_memory_by_waiting(enum memory_failure earlier) {
    struct memory memory = {.budget = &full, .on_worker = true, .failure = earlier};
    struct interrupt interrupt = {.step_aside = step_aside, .come_back = come_back};
    full.used = full.limit = LIMIT;
    current_interrupt = &interrupt;
    bool got = memory_alloc(&memory, 1) != NULL;
    current_interrupt = NULL;
    memory_release(&memory, NULL);
    assert_int_equal(full.modest_waiting, 0);
    return got;
}

TEST(a_worker_waits_aside_unless_its_request_has_already_failed) {
    returns = 0;
    assert_true(gets_memory_by_waiting(MEMORY_OK));
    assert_false(gets_memory_by_waiting(MEMORY_BUSY));
    assert_int_equal(returns, 1);
}

TEST(one_large_request_waits_and_the_others_give_way) {
    struct interrupt interrupt = {.step_aside = step_aside, .come_back = come_back};
    current_interrupt = &interrupt;
    for (int another_waits = 1; another_waits >= 0; another_waits--) {
        full.used = full.limit = LIMIT;
        full.large_waiting = another_waits;
        assert_int_equal(budget_take(&full, &(struct charge){0, 1, 100 * MIB, true}),
                         !another_waits);
        assert_int_equal(full.large_waiting, another_waits);
    }
    current_interrupt = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_more_a_request_needs_the_more_it_leaves),
        cmocka_unit_test(a_request_that_is_almost_alone_may_take_everything),
        cmocka_unit_test(one_large_request_waits_and_the_others_give_way),
        cmocka_unit_test(a_worker_waits_aside_unless_its_request_has_already_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
