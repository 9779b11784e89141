#include "base/budget.h"
#include "base/random.h"
#include "unit.h"

#define LIMIT (512 * MIB)
#define TIMEOUT (60 * NS_PER_SECOND)

static struct budget budget;

static void others_hold(size_t used) {
    budget_init(&budget, LIMIT, TIMEOUT);
    budget.used = used;
}

/* Whether the first byte of `need` is granted. */
static bool fits(size_t used, size_t need, enum claimant claimant) {
    struct account account = {0};
    others_hold(used);
    bool taken = budget_take(&budget, (struct claim){&account, 0, need, claimant}, 1);
    assert_int_equal(budget.used, used + taken);
    return taken;
}

TEST(all_that_is_needed_must_fit_and_the_more_that_is_the_more_it_leaves) {
    static const struct {
        size_t need;
        enum claimant claimant;
        size_t ceiling;
    } classes[] = {
        {32 * MIB + 1, CLAIMANT_BODY, 320 * MIB}, {32 * MIB + 1, CLAIMANT_JOB, 320 * MIB},
        {32 * MIB, CLAIMANT_BODY, 368 * MIB},     {MAX_TINY_SIZE + 1, CLAIMANT_JOB, 504 * MIB},
        {MAX_TINY_SIZE, CLAIMANT_BODY, LIMIT},
    };
    for (size_t i = 0; i < ARRAY_SIZE(classes); i++) {
        size_t max = classes[i].ceiling - classes[i].need;
        assert_true(fits(max, classes[i].need, classes[i].claimant));
        assert_false(fits(max + 1, classes[i].need, classes[i].claimant));
    }
}

TEST(a_request_that_is_almost_alone_may_take_everything) {
    assert_false(fits(32 * MIB + 1, 480 * MIB, CLAIMANT_BODY));
    assert_true(fits(32 * MIB, 480 * MIB, CLAIMANT_BODY));
}

static bool takes(struct account *account, size_t held, size_t size, enum claimant claimant) {
    return budget_take(&budget, (struct claim){account, held, size, claimant}, size);
}

TEST(the_reserve_is_for_one_request_and_a_larger_one_takes_it_over) {
    struct account accounts[3] = {0};
    others_hold(368 * MIB);
    assert_true(takes(&accounts[0], 2 * MIB, MIB, CLAIMANT_JOB));
    assert_false(takes(&accounts[1], 3 * MIB, MIB, CLAIMANT_JOB));
    assert_true(takes(&accounts[0], MIB, MIB, CLAIMANT_JOB)); /* though it has freed some */
    assert_true(takes(&accounts[1], 3 * MIB, MIB, CLAIMANT_JOB));
    assert_false(takes(&accounts[0], 2 * MIB, MIB, CLAIMANT_JOB));
    budget_close_account(&budget, &accounts[0]);
    assert_false(takes(&accounts[2], 0, MIB, CLAIMANT_JOB));
    budget_close_account(&budget, &accounts[1]);
    assert_true(takes(&accounts[2], 0, MIB, CLAIMANT_JOB));
}

TEST(the_headroom_is_bounded_but_for_a_query) {
    static struct account accounts[LIMIT / 64 / MAX_TINY_SIZE], late;
    others_hold(400 * MIB);
    for (size_t i = 0; i < ARRAY_SIZE(accounts); i++) {
        assert_true(takes(&accounts[i], 0, MAX_TINY_SIZE, CLAIMANT_BODY));
    }
    assert_false(takes(&late, 0, 1, CLAIMANT_BODY));
    assert_true(takes(&late, 0, 1, CLAIMANT_QUERY));
    budget_close_account(&budget, &accounts[0]);
    assert_true(takes(&late, 1, KIB, CLAIMANT_BODY));
}

TEST(a_request_waits_until_the_queue_ahead_of_it_has_stood_still_for_too_long) {
    struct waiter waiters[3] = {0};
    struct account accounts[3] = {0};
    others_hold(LIMIT);
    for (size_t i = 0; i < ARRAY_SIZE(waiters); i++) {
        struct claim claim = {&accounts[i], MIB, MIB, CLAIMANT_JOB};
        assert_true(budget_keep_waiting(&budget, &waiters[i], claim, 0));
    }
    assert_true(budget.medium_waiting == 3 && budget.held_by_waiters == 3 * MIB);
    budget_stop_waiting(&budget, &waiters[1], 5);
    assert_true(budget_keep_waiting(&budget, &waiters[0], waiters[0].claim, TIMEOUT - 1));
    assert_false(budget_keep_waiting(&budget, &waiters[0], waiters[0].claim, TIMEOUT));
    assert_true(budget_keep_waiting(&budget, &waiters[2], waiters[2].claim, TIMEOUT + 4));
    assert_int_equal(waiters[2].ahead, 0);
    assert_false(budget_keep_waiting(&budget, &waiters[2], waiters[2].claim, TIMEOUT + 5));
    assert_true(budget.waiting + budget.medium_waiting + budget.held_by_waiters == 0);
}

TEST(a_waiter_gives_up_only_in_a_deadlock) {
    struct waiter waiters[3] = {0};
    struct account accounts[3] = {0};
    struct claim claims[3];
    for (size_t i = 0; i < ARRAY_SIZE(claims); i++) {
        claims[i] = (struct claim){&accounts[i], 140 * MIB, 150 * MIB, CLAIMANT_JOB};
    }
    others_hold(LIMIT);
    assert_true(budget_keep_waiting(&budget, &waiters[0], claims[0], 1));
    assert_true(budget_keep_waiting(&budget, &waiters[1], claims[1], 1));
    assert_false(budget_keep_waiting(&budget, &waiters[2], claims[2], 1));
    assert_true(budget_keep_waiting(&budget, &waiters[0], claims[0], 2));
    budget_stop_waiting(&budget, &waiters[0], 2);
    claims[2].pending = 300 * MIB; /* which has to wait for the second to finish */
    assert_true(budget_keep_waiting(&budget, &waiters[2], claims[2], 3));
}

/* One request of a burst. Its body arrives, it works, and its reply leaves. It tells the budget of
 * no more than its next step. */
struct member {
    struct account account;
    struct claim claim;
    struct waiter waiter;
    size_t body, peak, step;
    enum {
        GROWING,
        SENDING,
        ANSWERED
    } stage;
};

static size_t draw_size(struct random *random, size_t min, size_t max) {
    return min + random_next(random) % (max - min + 1);
}

static void free_some(struct member *member, struct random *random) {
    size_t size = draw_size(random, 0, member->claim.held);
    budget_release(&budget, size);
    member->claim.held -= size;
}

static void grow(struct member *member, struct random *random) {
    struct claim *claim = &member->claim;
    claim->claimant = claim->held >= member->body ? CLAIMANT_JOB : claim->claimant;
    bool is_job = claim->claimant == CLAIMANT_JOB;
    size_t goal = is_job ? member->peak : member->body;
    claim->pending = min_size(member->step + claim->held / 2, goal - claim->held);
    if (!budget_take(&budget, *claim, claim->pending)) {
        assert_true(budget_keep_waiting(&budget, &member->waiter, *claim, 0));
        return;
    }
    budget_stop_waiting(&budget, &member->waiter, 0);
    assert_in_range(budget.used, 0, budget.limit);
    claim->held += claim->pending;
    if (claim->held == member->peak) {
        free_some(member, random);
        budget_close_account(&budget, &member->account);
        member->stage = SENDING;
    } else if (is_job && random_below(random, 40) == 0) {
        free_some(member, random);
    }
}

/* From `min` to `max`, and as often small as large. */
static size_t draw_any_scale(struct random *random, size_t min, size_t max) {
    return min + (draw_size(random, 0, max - min) >> random_below(random, 12));
}

static void run_burst(uint64_t seed) {
    static struct member members[400];
    struct random random = {seed};
    size_t limit = MIB << random_below(&random, 12);
    size_t count = draw_size(&random, 2, ARRAY_SIZE(members) >> random_below(&random, 3));
    size_t min = draw_size(&random, 1, limit / 4 - 1);
    size_t longest_body = draw_any_scale(&random, 1, limit / 4);
    size_t longest_step = draw_any_scale(&random, KIB, limit / 4);
    budget_init(&budget, limit, TIMEOUT);
    for (struct member *member = members; member < members + count; member++) {
        size_t peak = draw_size(&random, min, limit / 4 - 1);
        *member = (struct member){.claim.account = &member->account,
                                  .body = draw_size(&random, 1, min_size(peak, longest_body)),
                                  .peak = peak,
                                  .step = draw_size(&random, KIB, longest_step)};
    }
    for (size_t answered = 0, turns = 0; answered < count; turns++) {
        assert_in_range(turns, 0, 10000000);
        struct member *member = &members[draw_size(&random, 0, count - 1)];
        if (member->stage == GROWING) {
            grow(member, &random);
        } else if (member->stage == SENDING && random_below(&random, 10) == 0) {
            budget_release(&budget, member->claim.held);
            member->stage = ANSWERED;
            answered++;
        }
    }
    assert_true(budget.used == 0 && budget.waiting + budget.headroom_used == 0 &&
                !budget.reserve_holder);
}

TEST(any_burst_of_requests_that_each_need_under_a_quarter_is_answered) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        run_burst(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_needed_must_fit_and_the_more_that_is_the_more_it_leaves),
        cmocka_unit_test(a_request_that_is_almost_alone_may_take_everything),
        cmocka_unit_test(the_reserve_is_for_one_request_and_a_larger_one_takes_it_over),
        cmocka_unit_test(the_headroom_is_bounded_but_for_a_query),
        cmocka_unit_test(a_request_waits_until_the_queue_ahead_of_it_has_stood_still_for_too_long),
        cmocka_unit_test(any_burst_of_requests_that_each_need_under_a_quarter_is_answered),
        cmocka_unit_test(a_waiter_gives_up_only_in_a_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
