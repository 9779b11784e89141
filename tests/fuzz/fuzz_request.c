/* Query and body to reply, for every operation.
 * The first line is the query, and the rest the body. */
#include "harness.h"

static void try_operation(const struct operation *operation, const struct operation *solver,
                          struct span query, struct span body) {
    if (!operation) {
        return;
    }
    struct input_settings settings = fuzz_settings();
    struct parameter parameters[12];
    struct call call;
    fuzz_call_init(&call, &settings, operation, body);
    call.parameters = parameters;
    while (!span_is_empty(query) && call.parameter_count < LENGTH(parameters)) {
        struct parameter *parameter = &parameters[call.parameter_count++];
        parameter->value = span_cut(&query, '&');
        parameter->name = span_cut(&parameter->value, '=');
    }
    fuzz_call_run(&call);
    if (call.problem.kind == NULL && solver) {
        struct call solving;
        fuzz_call_init(&solving, &settings, solver, buffer_span(&call.reply));
        REQUIRE(call_run(&solving) && solving.warnings.count == 0);
        call_finish(&solving);
    }
    call_finish(&call);
    REQUIRE(call.memory.held == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span body = fuzz_span(data, size);
    struct span query = span_cut(&body, '\n');
    for (size_t i = 0; i < puzzle_count; i++) {
        try_operation(puzzles[i]->solve, NULL, query, body);
        try_operation(puzzles[i]->check, NULL, query, body);
        try_operation(puzzles[i]->diagnose, NULL, query, body);
        /* What a generator makes, the solver beside it must accept. */
        try_operation(puzzles[i]->generate, puzzles[i]->solve, query, body);
    }
    return 0;
}
