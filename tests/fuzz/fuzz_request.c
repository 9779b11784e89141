/* Query and body to reply, for every operation. The first line is the query, and the rest the body.
 */
#include "harness.h"

static void try_operation(const struct operation *operation, const struct operation *solver,
                          struct span query, struct span body) {
    struct input_settings settings = fuzz_settings();
    struct parameter parameters[12];
    struct call call;
    fuzz_call_init(&call, &settings, body);
    call.parameters = parameters;
    while (!span_is_empty(query) && call.parameter_count < LENGTH(parameters)) {
        struct parameter *parameter = &parameters[call.parameter_count++];
        parameter->value = span_cut(&query, '&');
        parameter->name = span_cut(&parameter->value, '=');
    }
    call_weight(&call, operation);
    fuzz_call_run(&call, operation);
    if (call.problem.code == PROBLEM_NONE && solver) {
        struct call solving;
        fuzz_call_init(&solving, &settings, buffer_span(&call.reply));
        REQUIRE(call_run(&solving, solver) && solving.warnings.count == 0);
        call_finish(&solving);
    }
    call_finish(&call);
    REQUIRE(call.memory.held == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* What a generator makes, the solver beside it must accept. */
    const struct operation *operations[][2] = {
        {&solve_walkout},  {&check_walkout},  {&generate_walkout, &solve_walkout},
        {&solve_cheerbob}, {&check_cheerbob}, {&generate_cheerbob, &solve_cheerbob},
    };
    struct span body = fuzz_span(data, size);
    struct span query = span_cut(&body, '\n');
    for (size_t i = 0; i < LENGTH(operations); i++) {
        try_operation(operations[i][0], operations[i][1], query, body);
    }
    return 0;
}
