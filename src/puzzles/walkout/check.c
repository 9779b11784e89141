#include "api/query.h"
#include "puzzles/walkout/claim.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

static cJSON *hint_to_json(const char *way_on) {
    if (!way_on || !*way_on) {
        return cJSON_CreateNull();
    }
    cJSON *hint = cJSON_CreateObject();
    json_add(hint, "step", cJSON_CreateString((char[]){*way_on, '\0'}));
    json_add_count(hint, "steps_left", strlen(way_on));
    return hint;
}

static void json_add_verdict(cJSON *document, const struct walkout_verdict *verdict,
                             enum reveal reveal) {
    if (reveal == REVEAL_ALL) {
        json_add_text(document, "answer", verdict->answer);
    }
    json_add_text(document, "written", verdict->written);
    json_add(document, "position", cell_to_json(verdict->position));
    json_add(document, "at_exit", cJSON_CreateBool(verdict->at_exit));
    json_add(document, "optimal", cJSON_CreateBool(verdict->optimal));
    if (reveal >= REVEAL_HINT) {
        json_add(document, "first_mistake", json_count_or_null(verdict->first_mistake));
        json_add(document, "hint", hint_to_json(verdict->way_on));
    }
}

static bool run(struct call *call) {
    struct walkout_attempt attempt = {.reveal = REVEAL_ALL};
    if (!query_read(call, &attempt) || !call_read(call, &walkout_attempt_format, &attempt)) {
        return false;
    }
    int64_t started = work_clock();
    struct walkout_verdict verdict;
    struct claim_verdict claim;
    walkout_check(&attempt.grid, &call->memory, attempt.path, attempt.reveal >= REVEAL_HINT,
                  &verdict);
    if (attempt.claim.data) {
        walkout_judge_claim(&attempt.grid, &call->memory, buffer_span(&attempt.claim), &claim);
    }
    call_solved(call, work_clock() - started);

    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_verdict(document, &verdict, (enum reveal)attempt.reveal);
    if (attempt.claim.data) {
        json_add_claim(document, &claim, (enum reveal)attempt.reveal);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
    return true;
}

const struct operation check_walkout = {.run = run, .options = check_options};
