/* Query and body to reply, for every operation; and the same again, but cancelled. The first two
 * bytes choose the checkpoint for that, the rest of the line is the query, and then comes the
 * body. */
#include "../support/job.h"
#include "harness.h"

static void try_operation(const struct operation *operation, const struct operation *solver,
                          struct message message, size_t checkpoint) {
    if (!operation) {
        return;
    }
    struct input_settings settings = fuzz_settings();
    struct test_job job;
    struct call *call = &job.request.call;
    const struct route route = {.answer = ANSWER_OPERATION, .operation = operation};
    message.route = &route;
    job_init(&job, &settings, &message);
    REQUIRE(job_run(&job, checkpoint) < checkpoint || was_cancelled_cleanly(&job));
    job_finish(&job);
    job_init(&job, &settings, &message);
    fuzz_call_run(call);
    if (call->problem.kind == NULL && solver) {
        struct call solving;
        fuzz_call_init(&solving, &settings, solver, buffer_span(&call->reply));
        REQUIRE(call_run(&solving) && solving.warnings.count == 0);
        call_finish(&solving);
    }
    job_finish(&job);
    REQUIRE(call->memory.held == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return -1;
    }
    size_t checkpoint = 1 + data[0] + 256 * (size_t)data[1];
    struct parameter parameters[12];
    struct message message = {.query = parameters, .body = fuzz_span(data + 2, size - 2)};
    struct span query = span_cut(&message.body, '\n');
    while (!span_is_empty(query) && message.query_count < ARRAY_SIZE(parameters)) {
        struct span value = span_cut(&query, '&');
        struct span name = span_cut(&value, '=');
        parameters[message.query_count++] = (struct parameter){name, value};
    }
    for (size_t i = 0; i < puzzle_count; i++) {
        try_operation(puzzles[i]->solve, NULL, message, checkpoint);
        try_operation(puzzles[i]->check, NULL, message, checkpoint);
        try_operation(puzzles[i]->diagnose, NULL, message, checkpoint);
        /* What a generator makes, the solver beside it must accept. */
        try_operation(puzzles[i]->generate, puzzles[i]->solve, message, checkpoint);
    }
    return 0;
}
