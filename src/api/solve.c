#include "api/solve.h"

#include "api/call.h"

struct solved {
    const struct solver *solver;
    struct cases cases;
    char *results;
    int64_t *durations;
};

static void *result_at(const struct solved *solved, size_t index) {
    return solved->results + index * solved->solver->result_size;
}

static void solve_each(struct call *call, struct solved *solved) {
    const struct solver *solver = solved->solver;
    size_t count = solved->cases.count;
    int64_t started = work_clock();
    solved->results = memory_alloc(&call->memory, count * solver->result_size);
    solved->durations = memory_alloc(&call->memory, count * sizeof *solved->durations);
    int64_t previous = started;
    for (size_t i = 0; i < count; i++) {
        checkpoint();
        solver->solve(cases_at(&solved->cases, i), call, result_at(solved, i));
        int64_t now = work_clock();
        solved->durations[i] = now - previous;
        previous = now;
    }
    call_solved(call, previous - started);
}

/* Each case is printed as soon as it is solved, so only one result is held at a time. */
static void solve_and_print(struct call *call, const struct solver *solver,
                            const struct cases *cases) {
    const struct printer *printer = &solver->printers[call->format];
    void *result = memory_alloc(&call->memory, solver->result_size);
    int64_t duration = 0;
    for (size_t i = 0; i < cases->count; i++) {
        checkpoint();
        int64_t started = work_clock();
        solver->solve(cases_at(cases, i), call, result);
        duration += work_clock() - started;
        buffer_append_text(&call->reply, i > 0 ? printer->between : "");
        if (printer->has_heading && cases->count > 1) {
            buffer_printf(&call->reply, "%s=== Case %zu of %zu ===%s\n\n", STYLE(call, "1"), i + 1,
                          cases->count, STYLE(call, "0"));
        }
        printer->print(result, call);
        if (solver->finish) {
            solver->finish(result, &call->memory);
        }
    }
    call_solved(call, duration);
}

static void reply_json(struct call *call, const struct solved *solved) {
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    if (solved->cases.batch) {
        cJSON *results = json_add(document, "results", cJSON_CreateArray());
        for (size_t i = 0; i < solved->cases.count; i++) {
            cJSON *result = cJSON_CreateObject();
            solved->solver->add_json(result_at(solved, i), result);
            json_add_micros(json_add(result, "timing", cJSON_CreateObject()),
                            phase_names[PHASE_SOLVE].with_unit, solved->durations[i]);
            cJSON_AddItemToArray(results, result);
        }
    } else {
        solved->solver->add_json(result_at(solved, 0), document);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
}

static bool admit_cases(struct call *call, const struct solved *solved) {
    const struct solver *solver = solved->solver;
    size_t count = solved->cases.count;
    if (call->format != FORMAT_JSON && !solver->printers[call->format].between && count != 1) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The format %s holds one case, but there are %zu.",
                           formats[call->format].name, count);
    }
    return !solver->admit || solver->admit(&solved->cases, call);
}

bool solve_cases(struct call *call, const struct solver *solver, void *defaults) {
    struct solved solved = {solver,
                            .cases = {.item_size = solver->case_size, .defaults = defaults}};
    if (!call_read_query(call, defaults) || !call_read(call, solver->body, &solved.cases) ||
        !admit_cases(call, &solved)) {
        return false;
    }
    if (call->format == FORMAT_JSON) {
        solve_each(call, &solved);
        reply_json(call, &solved);
    } else {
        solve_and_print(call, solver, &solved.cases);
    }
    return true;
}
