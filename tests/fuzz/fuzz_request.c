/* Query and body to reply, for every operation; and the same again, but cancelled. The first two
 * bytes choose the checkpoint for that, the rest of the line is the query, and then comes the body.
 */
#include "../support/cancelling.h"
#include "harness.h"

static void start(struct call *call, const struct input_settings *settings,
                  const struct operation *operation, struct span request) {
    struct span query = span_cut(&request, '\n');
    fuzz_call_init(call, settings, operation, request);
    while (!span_is_empty(query) && call->parameter_count < 12) {
        struct span value = span_cut(&query, '&');
        struct span name = span_cut(&value, '=');
        call_add_parameter(call, name, value);
    }
}

static void try_operation(const struct operation *operation, const struct operation *solver,
                          struct span request, size_t checkpoint) {
    if (!operation) {
        return;
    }
    struct input_settings settings = fuzz_settings();
    struct call call;
    start(&call, &settings, operation, request);
    REQUIRE(run_until(checkpoint, &call, span_of("")) < checkpoint || was_cancelled_cleanly(&call));
    call_finish(&call);
    start(&call, &settings, operation, request);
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
    if (size < 2) {
        return -1;
    }
    size_t checkpoint = 1 + data[0] + 256 * (size_t)data[1];
    struct span request = fuzz_span(data + 2, size - 2);
    for (size_t i = 0; i < puzzle_count; i++) {
        try_operation(puzzles[i]->solve, NULL, request, checkpoint);
        try_operation(puzzles[i]->check, NULL, request, checkpoint);
        try_operation(puzzles[i]->diagnose, NULL, request, checkpoint);
        /* What a generator makes, the solver beside it must accept. */
        try_operation(puzzles[i]->generate, puzzles[i]->solve, request, checkpoint);
    }
    return 0;
}
