/* Each run tries one list, so their order matters more than their number. The first are picked one
 * by one from a sample, each for the rarest traits that the earlier ones lack. All the others
 * follow in an order that the seed shuffles. Surveying the sample takes a tenth of a second, so the
 * first picks, which are the named tests, stand in a table. */
#include "puzzles/cheerbob/contest/contest.h"

#include <stdio.h>

#include "contest/answers.h"
#include "contest/routes.h"
#include "puzzles/cheerbob/contest/traits.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/cheerbob/read/squares.h"
#include "puzzles/cheerbob/solver/search.h"

#define ALL_LISTS 362880
#define PICKED_LISTS 600
#define SAMPLE_STRIDE 13 /* prime to ALL_LISTS, so that no place on the list is favoured */
#define MAX_SAMPLES (ALL_LISTS / SAMPLE_STRIDE + 1000)

#define CONTESTS_SAMPLE "186045732"

/* The squares of each list, and the trait for which it was picked. */
static const struct {
    const char *squares;
    enum trait_kind kind;
} first_picks[] = {
    {"351672840", TRAIT_BOBS_LINE},   {"015783624", TRAIT_TIE},
    {"183560247", TRAIT_MOVE},        {"213768540", TRAIT_TIE},
    {"153687402", TRAIT_RANKS_TAKEN}, {"702534168", TRAIT_BLOCKS},
    {"730258641", TRAIT_OWN_LINE},    {"561704328", TRAIT_MOVE},
    {"183206574", TRAIT_OWN_LINE},    {"284650371", TRAIT_TIE},
    {"375180264", TRAIT_TIE},         {"182506374", TRAIT_MOVE},
    {"083512476", TRAIT_BOBS_LINE},   {"073852164", TRAIT_BOBS_LINE},
    {"361258740", TRAIT_RANKS_TAKEN}, {"018435672", TRAIT_BOBS_LINE},
    {"752036841", TRAIT_OWN_LINE},    {"507231486", TRAIT_MOVE},
    {"054612783", TRAIT_MOVE},        {"207483615", TRAIT_RANKS_TAKEN},
    {"560174382", TRAIT_RANKS_TAKEN}, {"156783024", TRAIT_MOVE},
    {"378210645", TRAIT_RANKS_TAKEN}, {"640215378", TRAIT_BOBS_LINE},
    {"731850246", TRAIT_RANKS_TAKEN}, {"351678204", TRAIT_RANKS_TAKEN},
    {"073581246", TRAIT_BOBS_LINE},   {"238417560", TRAIT_MOVE},
    {"632407158", TRAIT_MOVE},        {"461872053", TRAIT_MOVE},
    {"213765804", TRAIT_RANKS_TAKEN}, {"374520618", TRAIT_MOVE},
    {"756382104", TRAIT_MOVE},        {"571063482", TRAIT_RANKS_TAKEN},
    {"703258641", TRAIT_RANKS_TAKEN}, {"571630284", TRAIT_RANKS_TAKEN},
    {"851306742", TRAIT_RANKS_TAKEN}, {"571063428", TRAIT_RANKS_TAKEN},
    {"837102564", TRAIT_RANKS_TAKEN}, {"751632048", TRAIT_RANKS_TAKEN},
    {"751038624", TRAIT_RANKS_TAKEN}, {"783012546", TRAIT_RANKS_TAKEN},
    {"382174560", TRAIT_RANKS_TAKEN}, {"201534678", TRAIT_MOVE},
    {"123865074", TRAIT_RANKS_TAKEN}, {"364125087", TRAIT_RANKS_TAKEN},
    {"160853472", TRAIT_RANKS_TAKEN}, {"148052673", TRAIT_RANKS_TAKEN},
    {"847063215", TRAIT_MOVE},        {"165834702", TRAIT_MOVE},
    {"153687420", TRAIT_RANKS_TAKEN}, {"387210465", TRAIT_MOVE},
    {"631528740", TRAIT_BOBS_LINE},   {"351276084", TRAIT_MOVE},
    {"123675804", TRAIT_TIE},         {"015873642", TRAIT_TIE},
    {"168534702", TRAIT_OWN_LINE},    {"307812546", TRAIT_MOVE},
    {"753021486", TRAIT_OWN_LINE},
};

#define NAMED_LISTS (1 + ARRAY_SIZE(first_picks))

struct sample {
    size_t count;
    struct traits lists[MAX_SAMPLES];
    float worth[TRAIT_LIMIT]; /* the rarer the more, and less each time that it is tried */
    bool tried[ALL_LISTS];
    uint32_t left; /* the lists of `unshuffled` that have yet to be drawn */
    uint32_t unshuffled[ALL_LISTS];
};

struct plan {
    struct memory *memory;
    struct random random;
    struct sample *sample; /* NULL until the named tests are over */
};

static struct squares list_spelt(const char *squares) {
    struct squares list = {SQUARES, {0}};
    for (size_t i = 0; i < SQUARES; i++) {
        list.at[i] = (uint8_t)(squares[i] - '0');
    }
    return list;
}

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
static void add_images(struct sample *sample, struct squares list) {
    for (unsigned image = 1; image < 8 && sample->count < MAX_SAMPLES; image++) {
        for (uint8_t *square = list.at; square < list.at + SQUARES; square++) {
            unsigned row = *square / 3;
            unsigned col = *square % 3;
            *square = (uint8_t)(image % 2 ? 3 * col + row : 3 * row + 2 - col);
        }
        sample->lists[sample->count++] = traits_of(&list);
    }
}

static void note_tried(struct sample *sample, const struct traits *traits) {
    for (size_t i = 0; i < traits->count; i++) {
        sample->worth[traits->at[i]] *= sample->worth[traits->at[i]] < 1e-3F ? 0.9F : 0.1F;
    }
    sample->tried[number_of(&traits->list)] = true;
}

static struct sample *survey(struct memory *memory) {
    struct sample *sample = memory_alloc_zeroed(memory, sizeof *sample);
    for (uint32_t number = 0; number < ALL_LISTS; number++) {
        sample->unshuffled[sample->left++] = number;
        if (number % SAMPLE_STRIDE == 0 && sample->count < MAX_SAMPLES) {
            struct squares list = list_numbered(number);
            if ((sample->lists[sample->count++] = traits_of(&list)).length == 4) {
                add_images(sample, list);
            }
        }
    }
    for (const struct traits *each = sample->lists; each < sample->lists + sample->count; each++) {
        for (size_t i = 0; i < each->count; i++) {
            sample->worth[each->at[i]]++;
        }
    }
    /* From how many have it, to between 1 for the commonest and 3 for the rarest. */
    for (size_t trait = 0; trait < TRAIT_LIMIT; trait++) {
        sample->worth[trait] = 1 + 200 / (100 + sample->worth[trait]);
    }
    struct squares list = list_spelt(CONTESTS_SAMPLE);
    sample->tried[number_of(&list)] = true;
    for (size_t i = 0; i < ARRAY_SIZE(first_picks); i++) {
        list = list_spelt(first_picks[i].squares);
        struct traits traits = traits_of(&list);
        note_tried(sample, &traits);
    }
    return sample;
}

static void *make_plan(struct memory *memory, uint64_t seed) {
    struct plan *plan = memory_alloc(memory, sizeof *plan);
    *plan = (struct plan){memory, .random = {seed}};
    return plan;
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

static void name_pick(struct test *test, const struct squares *list, enum trait_kind kind) {
    snprintf(test->name.text, sizeof test->name.text, "%s-in-%u-moves", kinds[kind].name,
             traits_of(list).length);
    test->topic = kinds[kind].topic;
}

static struct squares pick(struct sample *sample, struct test *test) {
    const struct traits *best = sample->lists;
    float max = -1;
    for (const struct traits *each = sample->lists; each < sample->lists + sample->count; each++) {
        float worth = 0;
        for (size_t i = 0; i < each->count; i++) {
            worth += sample->worth[each->at[i]];
        }
        if (worth > max && !sample->tried[number_of(&each->list)]) {
            best = each;
            max = worth;
        }
    }
    unsigned chief = best->at[0];
    for (size_t i = 0; i < best->count; i++) {
        chief = sample->worth[best->at[i]] > sample->worth[chief] ? best->at[i] : chief;
    }
    note_tried(sample, best);
    name_pick(test, &best->list, trait_kind(chief));
    return best->list;
}

static struct squares draw_untried(struct sample *sample, struct random *random) {
    uint32_t number;
    do {
        uint32_t *place = &sample->unshuffled[random_below(random, sample->left)];
        number = *place;
        *place = sample->unshuffled[--sample->left];
    } while (sample->tried[number]);
    return list_numbered(number);
}

static void make_test(void *state, enum test_size size, size_t index, struct test *test) {
    (void)size;
    struct plan *plan = state;
    struct squares list = list_spelt(CONTESTS_SAMPLE);
    snprintf(test->name.text, sizeof test->name.text, "%s", index == 0 ? "sample" : "random");
    test->topic = index == 0 ? "the contest's sample" : "random lists";
    if (index >= NAMED_LISTS) {
        plan->sample = plan->sample ? plan->sample : survey(plan->memory);
        list = index < PICKED_LISTS ? pick(plan->sample, test)
                                    : draw_untried(plan->sample, &plan->random);
    } else if (index > 0) {
        list = list_spelt(first_picks[index - 1].squares);
        name_pick(test, &list, first_picks[index - 1].kind);
    }
    test->cases =
        (struct cases){sizeof(struct cheerbob_case), .count = 1,
                       .items = memory_alloc_zeroed(test->memory, sizeof(struct cheerbob_case))};
    *list_of(&test->cases) = list;
}

static void print_input(const struct cases *cases, struct buffer *out) {
    squares_print(list_of(cases), out);
}

static void print_output(const struct cases *cases, struct buffer *out) {
    struct game best;
    cheerbob_solve(list_of(cases), &best);
    squares_print(&best.your_moves, out);
}

/* Counted from 1, or from 0. */
static bool could_be_answer(const struct answer *answer) {
    return span_is_among(answer->numbers[0], "0|1|2|3", NULL) &&
           span_is_among(answer->numbers[1], "0|1|2|3", NULL);
}

const struct contest cheerbob_contest = {
    .memory_limit = 128 * MIB,
    .read = cheerbob_read_one,
    .print_input = print_input,
    .print_output = print_output,
    .named = {[TEST_SMALL] = NAMED_LISTS},
    .all_inputs = ALL_LISTS,
    .plan = make_plan,
    .make_test = make_test,
    .answer_width = 2,
    .answer_name = "move",
    .could_be_answer = could_be_answer,
    .find_mistake = cheerbob_find_mistake,
    .add_json = cheerbob_add_game,
    .example = "{\"input\": \"1 2\\n3 3\\n…\", \"output\": \"1 1\\n2 2\\n2 3\\n\"}",
    .invalid = &problem_invalid_preferences,
};

static bool run_diagnose(struct call *call) {
    return reply_with_diagnosis(call, &cheerbob_contest);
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
