/* Each run tries one list, so their order matters more than their number. The first are picked one
 * by one from a sample, each for the rarest traits that the earlier ones lack. All the others
 * follow in an order that the seed shuffles. */
#include "puzzles/cheerbob/contest/contest.h"

#include <stdio.h>

#include "api/rounds.h"
#include "diagnosis/route.h"
#include "puzzles/cheerbob/contest/examiner.h"
#include "puzzles/cheerbob/contest/traits.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/read/squares.h"

#define ALL_LISTS 362880
#define NAMED_LISTS 60
#define PICKED_LISTS 600
#define SAMPLE_STRIDE 13 /* prime to ALL_LISTS, so that no place on the list is favoured */
#define MOST_SAMPLED (ALL_LISTS / SAMPLE_STRIDE + 1000)

struct plan {
    size_t sampled;
    struct traits sample[MOST_SAMPLED];
    float worth[TRAIT_LIMIT]; /* the rarer the more, and less each time that it is tried */
    bool tried[ALL_LISTS];
    struct random random;
    uint32_t left; /* the lists of `unshuffled` that have yet to be drawn */
    uint32_t unshuffled[ALL_LISTS];
};

static struct squares list_numbered(uint32_t number) {
    struct squares list = {SQUARES, {0, 1, 2, 3, 4, 5, 6, 7, 8}};
    for (uint32_t i = 0; i < SQUARES; number /= SQUARES - i, i++) {
        uint8_t *other = &list.at[i + number % (SQUARES - i)];
        uint8_t square = *other;
        *other = list.at[i];
        list.at[i] = square;
    }
    return list;
}

static uint32_t number_of(const struct squares *list) {
    struct squares rest = list_numbered(0);
    uint32_t number = 0;
    for (uint32_t i = 0, unit = 1; i < SQUARES; unit *= SQUARES - i, i++) {
        uint8_t *other = memchr(rest.at + i, list->at[i], SQUARES - i);
        number += unit * (uint32_t)(other - rest.at - i);
        *other = rest.at[i];
    }
    return number;
}

/* Games of four moves are too rare for the sample, so each brings its seven mirror images along. */
static void add_images(struct plan *plan, struct squares list) {
    for (unsigned image = 1; image < 8 && plan->sampled < MOST_SAMPLED; image++) {
        for (uint8_t *square = list.at; square < list.at + SQUARES; square++) {
            unsigned row = *square / 3;
            unsigned col = *square % 3;
            *square = (uint8_t)(image % 2 ? 3 * col + row : 3 * row + 2 - col);
        }
        plan->sample[plan->sampled++] = traits_of(&list);
    }
}

static void *make_plan(struct memory *memory, uint64_t seed) {
    struct plan *plan = memory_alloc_zeroed(memory, sizeof *plan);
    if (!plan) {
        return NULL;
    }
    for (uint32_t number = 0; number < ALL_LISTS && !should_stop(); number++) {
        plan->unshuffled[plan->left++] = number;
        if (number % SAMPLE_STRIDE == 0 && plan->sampled < MOST_SAMPLED) {
            struct squares list = list_numbered(number);
            if ((plan->sample[plan->sampled++] = traits_of(&list)).length == 4) {
                add_images(plan, list);
            }
        }
    }
    for (const struct traits *each = plan->sample; each < plan->sample + plan->sampled; each++) {
        for (size_t i = 0; i < each->count; i++) {
            plan->worth[each->at[i]]++;
        }
    }
    /* From how many have it, to between 1 for the commonest and 3 for the rarest. */
    for (size_t trait = 0; trait < TRAIT_LIMIT; trait++) {
        plan->worth[trait] = 1 + 200 / (100 + plan->worth[trait]);
    }
    plan->random.state = seed;
    return should_stop() ? NULL : plan;
}

static const struct {
    const char *name, *topic;
} kinds[TRAIT_KINDS] = {
    [TRAIT_OWN_LINE] = {"own-line", "lines of your own that bar a better game"},
    [TRAIT_BOBS_LINE] = {"winning-line", "each of Bob's lines"},
    [TRAIT_TIE] = {"tie", "ties"},
    [TRAIT_FIRST_FOUND] = {"first-win", "wins that are not the shortest"},
    [TRAIT_RANKS_TAKEN] = {"deep-in-the-list", "squares deep in Bob's list"},
    [TRAIT_MOVE] = {"move", "games of two, three and four moves"},
    [TRAIT_BLOCKS] = {"blocking", "taking the squares that Bob wants"},
};

static struct squares pick(struct plan *plan, struct test *test) {
    const struct traits *best = plan->sample;
    float most = -1;
    for (const struct traits *each = plan->sample; each < plan->sample + plan->sampled; each++) {
        float worth = 0;
        for (size_t i = 0; i < each->count; i++) {
            worth += plan->worth[each->at[i]];
        }
        if (worth > most && !plan->tried[number_of(&each->list)]) {
            best = each;
            most = worth;
        }
    }
    unsigned chief = best->at[0];
    for (size_t i = 0; i < best->count; i++) {
        chief = plan->worth[best->at[i]] > plan->worth[chief] ? best->at[i] : chief;
    }
    for (size_t i = 0; i < best->count; i++) {
        plan->worth[best->at[i]] *= plan->worth[best->at[i]] < 1e-3F ? 0.9F : 0.1F;
    }
    snprintf(test->name.text, sizeof test->name.text, "%s-in-%u-moves",
             kinds[trait_kind(chief)].name, best->length);
    test->topic = kinds[trait_kind(chief)].topic;
    return best->list;
}

static struct squares draw_untried(struct plan *plan) {
    uint32_t number;
    do {
        uint32_t *place = &plan->unshuffled[random_below(&plan->random, plan->left)];
        number = *place;
        *place = plan->unshuffled[--plan->left];
    } while (plan->tried[number]);
    return list_numbered(number);
}

static void write_test(void *state, enum test_size size, size_t index, struct test *test) {
    (void)size;
    struct plan *plan = state;
    struct squares list = {SQUARES, {1, 8, 6, 0, 4, 5, 7, 3, 2}};
    snprintf(test->name.text, sizeof test->name.text, "%s", index == 0 ? "sample" : "random");
    test->topic = index == 0 ? "the contest's sample" : "random lists";
    test->cases = 1;
    if (index > 0) {
        list = index < PICKED_LISTS ? pick(plan, test) : draw_untried(plan);
    }
    plan->tried[number_of(&list)] = true;
    squares_print(&list, &test->input);
}

static bool adopt(struct call *call, struct test *test) {
    struct cases cases;
    if (!cheerbob_read_one(call, &cases)) {
        return false;
    }
    test->cases = 1;
    squares_print(&((struct cheerbob_case *)cases.items)->list, &test->input);
    return true;
}

const struct contest cheerbob_contest = {
    .memory_limit = 128 * MIB,
    .named = {[TEST_SMALL] = NAMED_LISTS},
    .all_inputs = ALL_LISTS,
    .plan = make_plan,
    .write_test = write_test,
    .adopt = adopt,
    .examiner = &cheerbob_examiner,
};

static bool run_diagnose(struct call *call) {
    return diagnose_request(call, &cheerbob_examiner, &problem_invalid_preferences);
}

const struct operation diagnose_cheerbob = {.run = run_diagnose};

static bool run_tests(struct call *call) {
    return reply_with_round(call, &cheerbob_contest);
}

const struct operation tests_cheerbob = {
    .run = run_tests,
    .takes_no_body = true,
    .options = round_options,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
