#include "base/memory.h"
#include "unit.h"

#define LIMIT (512 * MIB)
#define PATIENCE (60 * NS_PER_SECOND)

static struct budget budget;

static void others_hold(size_t used) {
    budget_init(&budget, LIMIT, PATIENCE);
    budget.used = used;
}

/* Whether the first byte of `need` is granted. */
static bool fits(size_t used, size_t need, bool at_work) {
    others_hold(used);
    bool taken = budget_take(&budget, (struct claim){0, need, at_work}, 1);
    assert_int_equal(budget.used, used + taken);
    return taken;
}

TEST(all_that_is_needed_must_fit_and_the_more_that_is_the_more_it_leaves) {
    static const struct {
        size_t need;
        bool at_work;
        size_t ceiling;
    } classes[] = {
        {32 * MIB + 1, false, 320 * MIB}, {32 * MIB + 1, true, 384 * MIB},
        {32 * MIB, false, 432 * MIB},     {TINY_NEED + 1, true, 496 * MIB},
        {TINY_NEED, false, LIMIT},
    };
    for (size_t i = 0; i < LENGTH(classes); i++) {
        size_t most = classes[i].ceiling - classes[i].need;
        assert_true(fits(most, classes[i].need, classes[i].at_work));
        assert_false(fits(most + 1, classes[i].need, classes[i].at_work));
    }
}

TEST(a_request_that_is_almost_alone_may_take_everything) {
    assert_false(fits(32 * MIB + 1, 480 * MIB, false));
    assert_true(fits(32 * MIB, 480 * MIB, false));
}

TEST(a_request_waits_until_its_patience_is_over) {
    struct waiter waiter = {0};
    struct claim claim = {MIB, MIB, true};
    others_hold(LIMIT);
    assert_true(budget_keep_waiting(&budget, &waiter, claim, 1));
    assert_true(budget_keep_waiting(&budget, &waiter, claim, PATIENCE));
    assert_true(budget.modest_waiting == 1 && budget.held_by_waiters == MIB);
    assert_false(budget_keep_waiting(&budget, &waiter, claim, PATIENCE + 1));
    assert_true(budget.waiting + budget.modest_waiting + budget.held_by_waiters == 0);
}

TEST(one_gives_way_only_if_none_that_waits_could_go_on) {
    struct waiter waiters[3] = {0};
    struct claim claim = {100 * MIB, 150 * MIB, true};
    others_hold(LIMIT);
    assert_true(budget_keep_waiting(&budget, &waiters[0], claim, 1));
    assert_true(budget_keep_waiting(&budget, &waiters[1], claim, 1));
    assert_false(budget_keep_waiting(&budget, &waiters[2], claim, 1));
    assert_true(budget_keep_waiting(&budget, &waiters[0], claim, 2));
    budget_stop_waiting(&budget, &waiters[0]);
    claim.to_come = 300 * MIB; /* which has to wait for the second to finish */
    assert_true(budget_keep_waiting(&budget, &waiters[2], claim, 3));
}

static pthread_t other;
static size_t returns;

static void *once_it_waits(void *cancelled) {
    while (budget.waiting == 0) {
        sched_yield();
    }
    if (cancelled) {
        *(atomic_bool *)cancelled = true;
    } else {
        budget_return(&budget, LIMIT);
    }
    return NULL;
}

static void step_aside(struct interrupt *interrupt) {
    (void)interrupt;
}

static void come_back(struct interrupt *interrupt) {
    (void)interrupt;
    returns++;
}

static void allocate(void *memory) {
    memory_alloc(memory, 1);
}

TEST(a_job_waits_aside_until_there_is_memory_or_it_is_cancelled) {
    for (int cancels = 0; cancels < 2; cancels++) {
        struct memory memory = {.budget = &budget};
        struct interrupt job = {.step_aside = step_aside, .come_back = come_back};
        others_hold(LIMIT);
        pthread_create(&other, NULL, once_it_waits, cancels ? &job.cancelled : NULL);
        current_interrupt = &job;
        enum unwinding cause = unwind_catch(allocate, &memory);
        current_interrupt = NULL;
        pthread_join(other, NULL);
        assert_int_equal(cause, cancels ? UNWIND_CANCELLED : UNWIND_NONE);
        assert_true(returns == 1 && budget.waiting == 0);
        memory_release(&memory, NULL);
        assert_int_equal(budget.used, cancels ? LIMIT : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_needed_must_fit_and_the_more_that_is_the_more_it_leaves),
        cmocka_unit_test(a_request_that_is_almost_alone_may_take_everything),
        cmocka_unit_test(a_request_waits_until_its_patience_is_over),
        cmocka_unit_test(one_gives_way_only_if_none_that_waits_could_go_on),
        cmocka_unit_test(a_job_waits_aside_until_there_is_memory_or_it_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
