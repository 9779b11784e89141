/* The usual ways to write the right moves down wrongly. Each is worked out, and is named only if it
 * alone gives the whole output. */
#include "contest/diagnosis.h"
#include "contest/words.h"
#include "puzzles/cheerbob/check.h"
#include "puzzles/cheerbob/contest/contest.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/solver/search.h"

static const struct mistake {
    enum cause cause;
    const char *what;
    enum {
        AS_PLAYED,
        SORTED,
        LAST_FIRST,
    } order;
    bool is_swapped, is_from_zero;
} mistakes[] = {
    {CAUSE_SWAPPED, "with the column first", .is_swapped = true},
    {CAUSE_ZERO_BASED, "with rows and columns counted from 0", .is_from_zero = true},
    {CAUSE_ZERO_BASED, "counted from 0, and with the column first", AS_PLAYED, true, true},
    {CAUSE_ORDER, "sorted", .order = SORTED},
    {CAUSE_ORDER, "with the last move first", .order = LAST_FIRST},
};

static void print_with(const struct mistake *mistake, const struct game *best, struct buffer *out) {
    const struct squares *moves = &best->your_moves;
    unsigned unprinted = best->you;
    for (size_t i = 0; i < moves->count; i++, unprinted &= unprinted - 1) {
        unsigned square = mistake->order == SORTED       ? (unsigned)__builtin_ctz(unprinted)
                          : mistake->order == LAST_FIRST ? moves->at[moves->count - 1 - i]
                                                         : moves->at[i];
        unsigned place[2] = {square / 3 + !mistake->is_from_zero,
                             square % 3 + !mistake->is_from_zero};
        buffer_printf(out, "%u %u\n", place[mistake->is_swapped], place[!mistake->is_swapped]);
    }
}

/* The moves without their labels. If there is none, it is the first line. */
static struct span claim_of(const struct diagnosis *diagnosis) {
    const struct answers *printed = &diagnosis->printed;
    struct buffer text = {.memory = diagnosis->memory};
    for (size_t i = 0; i < min_size(printed->count, MAX_SURPLUS); i++) {
        const struct span *numbers = answer_at(printed, i)->numbers;
        buffer_printf(&text, "%s %s\n", excerpt(numbers[0]).text, excerpt(numbers[1]).text);
    }
    struct span rest = span_skip(diagnosis->output, WHITE_SPACE);
    return printed->count > 0 ? buffer_span(&text) : span_cut(&rest, '\n');
}

/* NULL if none gives the claim, or if two with different causes do. */
static const struct mistake *find_match(const struct game *best, struct span claim,
                                        struct memory *memory) {
    const struct mistake *match = NULL;
    for (const struct mistake *each = mistakes; each < mistakes + ARRAY_SIZE(mistakes); each++) {
        struct buffer text = {.memory = memory};
        print_with(each, best, &text);
        if (same_words(buffer_span(&text), claim)) {
            if (match && match->cause != each->cause) {
                return NULL;
            }
            match = match ? match : each;
        }
    }
    return match;
}

void cheerbob_find_mistake(struct diagnosis *diagnosis) {
    if (!diagnosis->is_unambiguous) {
        diagnosis_say(
            diagnosis,
            "Which of its lines are its moves cannot be told beyond doubt, so no move is blamed.");
        return;
    }
    struct span claim = claim_of(diagnosis);
    struct claim_verdict verdict;
    struct game game;
    struct game best;
    cheerbob_judge_claim(list_of(diagnosis->cases), claim, &game, &verdict);
    cheerbob_solve(list_of(diagnosis->cases), &best);
    /* A game that wins just as soon is what a wrong rule for ties would print. */
    bool is_sound = verdict.reason && strcmp(verdict.reason, "tie_break") == 0;
    const struct mistake *mistake = is_sound ? NULL : find_match(&best, claim, diagnosis->memory);
    if (mistake) {
        diagnosis->cause = mistake->cause;
        diagnosis_say(diagnosis, "These are the right moves, but %s. They should be %s.",
                      mistake->what, squares_name(&best.your_moves).text);
    } else {
        diagnosis->blamed = 1;
        diagnosis_say(
            diagnosis, "%s",
            verdict.reason
                ? verdict.detail
                : "Each move must be only its row, a space and its column, on a line of its own.");
    }
}

void cheerbob_add_game(const struct diagnosis *diagnosis, cJSON *object) {
    struct claim_verdict verdict;
    struct game game;
    cheerbob_judge_claim(list_of(diagnosis->cases), claim_of(diagnosis), &game, &verdict);
    cJSON *played = json_add(object, "game", cJSON_CreateObject());
    json_add(played, "moves", squares_to_json(&game.your_moves));
    json_add_game(played, &game);
}
