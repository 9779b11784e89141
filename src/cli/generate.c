/* Prints what a generate route would reply. */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/output.h"

static const struct operation *operation_of(const struct puzzle *puzzle) {
    return puzzle->generate;
}

static bool suits(const struct puzzle *puzzle) {
    return puzzle->generate != NULL;
}

static const struct flag flags[] = {
    {"format", 0, "text", {VALUE_CHOICE, .choices = "text|json"}, "text is the contest's input"},
    {0},
};

static int run(const struct invocation *invocation) {
    size_t is_json = 0;
    if (!flags_read(flags, invocation->given, &is_json)) {
        return EXIT_USAGE;
    }
    struct budget budget;
    budget_init(&budget, invocation->settings.server.max_memory, 0);
    struct call call;
    call_init(&call, &invocation->settings.server.input, &budget);
    call.operation = operation_of(invocation->puzzle);
    call.format = is_json ? FORMAT_JSON : FORMAT_TEXT;
    call.parameters = invocation->parameters;
    call.parameter_count = invocation->parameter_count;
    call_run(&call);
    bool ok = print_outcome(&call);
    call_finish(&call);
    return ok                                          ? EXIT_SUCCESS
           : call.problem.kind == &problem_bad_request ? EXIT_USAGE
                                                       : EXIT_FAILURE;
}

const struct command generate_command = {
    .name = "generate",
    .suits = suits,
    .summary = "Print a reproducible input",
    .settings = "max-body|max-cases|max-memory",
    .flags = flags,
    .operation = operation_of,
    .run = run,
};
