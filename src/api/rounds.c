#include "api/rounds.h"

#include <inttypes.h>

#include "api/generate.h"

const struct query_option round_options[] = {
    {"number", QUERY_NUMBER, .least = 1},
    {0},
};

static size_t count_rounds(const struct contest *contest) {
    return contest->rounds ? contest->round_count : contest_named_count(contest);
}

/* How many named tests there are up to the end of round `number`, from 1. */
static size_t tests_through(const struct contest *contest, size_t number) {
    return contest->rounds && number > 0 ? contest->rounds[number - 1].end : number;
}

static void write_round(const struct contest *contest, size_t number, struct test *round) {
    struct memory *memory = round->input.memory;
    struct buffer cases = {.memory = memory};
    void *plan = contest->plan(memory, 1);
    for (size_t i = tests_through(contest, number - 1); i < tests_through(contest, number); i++) {
        struct test test = {.input = {.memory = memory}};
        contest_write_named(contest, plan, i, &test);
        struct span text = buffer_span(&test.input);
        if (contest->rounds) {
            span_cut(&text, '\n');
        }
        buffer_append(&cases, text.start, span_length(text));
        round->cases += test.cases;
        round->topic = contest->rounds ? contest->rounds[number - 1].topic : test.topic;
        buffer_clear(&test.input);
    }
    if (contest->rounds) {
        buffer_printf(&round->input, "%zu\n", round->cases);
    }
    struct span text = buffer_span(&cases);
    buffer_append(&round->input, text.start, span_length(text));
}

bool reply_with_round(struct call *call, const struct contest *contest) {
    uint64_t number = 1;
    size_t count = count_rounds(contest);
    if (!query_read(call, &number)) {
        return false;
    }
    if (number > count) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The query parameter number is %" PRIu64 ", but must be from 1 to %zu.",
                           number, count);
    }
    struct test round = {.input = {.memory = &call->memory}};
    write_round(contest, number, &round);
    if (!order_check_length(call, round.input.length)) {
        return false;
    }
    if (call->format == FORMAT_TEXT) {
        call->reply = round.input;
        return true;
    }
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_count(document, "number", number);
    json_add_count(document, "count", count);
    json_add_text(document, "topic", round.topic);
    json_add_text(document, "input", round.input.data);
    json_print(document, &call->reply);
    json_scope_finish(&scope);
    return true;
}
