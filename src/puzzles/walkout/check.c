#include "api/query.h"
#include "base/clock.h"
#include "puzzles/walkout/claim.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

static bool run(struct call *call) {
    struct walkout_attempt attempt;
    if (!query_read(call, NULL) || !call_read(call, &walkout_attempt_format, &attempt)) {
        return false;
    }
    int64_t started = clock_now();
    struct walkout_verdict verdict;
    if (!walkout_check(&attempt.grid, &call->memory, attempt.path, &verdict)) {
        return false;
    }
    struct claim_verdict claim;
    if (attempt.claim.data &&
        !walkout_judge_claim(&attempt.grid, &call->memory, buffer_span(&attempt.claim), &claim)) {
        return false;
    }
    call_solved(call, started);

    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_text(document, "answer", verdict.answer);
    json_add_text(document, "written", verdict.written);
    json_add(document, "at_exit", cJSON_CreateBool(verdict.at_exit));
    json_add(document, "optimal", cJSON_CreateBool(verdict.optimal));
    json_add(document, "first_mistake", json_count_or_null(verdict.first_mistake));
    if (attempt.claim.data) {
        json_add_claim(document, &claim);
    }
    bool ok = call_reply(call, document);
    json_scope_finish(&scope);
    return ok;
}

const struct operation check_walkout = {.run = run};
