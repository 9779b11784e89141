#include "puzzles/walkout/contest/contest.h"

#include "puzzles/walkout/claim.h"
#include "puzzles/walkout/contest/shrink.h"
#include "puzzles/walkout/contest/tests.h"
#include "puzzles/walkout/read/bodies.h"

static size_t count_words(struct span text) {
    size_t count = 0;
    while (!span_is_empty(span_take_word(&text, WHITE_SPACE))) {
        count++;
    }
    return count;
}

static void diagnose(struct call *call, struct span output) {
    struct cases cases;
    if (!walkout_read_cases(call, &cases)) {
        return;
    }
    size_t words = count_words(output);
    if (words != cases.count) {
        buffer_printf(&call->reply,
                      "It printed %zu word%s for %zu case%s, but each case needs one number and "
                      "nothing else. ",
                      words, plural(words), cases.count, plural(cases.count));
    }
    if (words < cases.count && words > 0) {
        buffer_append_text(
            &call->reply,
            "Does it read every case, and is anything left over from the one before? ");
    }
    for (size_t i = 0; i < min_size(cases.count, words); i++) {
        const struct walkout_case *item = cases_at(&cases, i);
        struct claim_verdict verdict;
        if (walkout_judge_claim(&item->grid, &call->memory, span_take_word(&output, WHITE_SPACE),
                                &verdict) &&
            verdict.reason) {
            if (cases.count > 1) {
                buffer_printf(&call->reply, "Case %zu of %zu: ", i + 1, cases.count);
            }
            buffer_printf(&call->reply, "%s%s", verdict.detail,
                          i > 0 ? " Is something left over from the case before?" : "");
            return;
        }
    }
}

const struct contest walkout_contest = {
    .memory_limit = 64 * MIB,
    .named = {NAMED_SMALL_TESTS, NAMED_LARGE_TESTS},
    .plan = walkout_plan_tests,
    .write_test = walkout_write_test,
    .shrink = walkout_shrink,
    .diagnose = diagnose,
};
