/* Solves a file or stdin with the code that serves the routes, and prints the contest's output. */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/output.h"

static const struct operation *operation_of(const struct puzzle *puzzle) {
    return puzzle->solve;
}

static bool read_input(struct call *call, void *path) {
    return read_file(call, path);
}

static bool solve_file(const struct invocation *invocation, char *path, bool explain) {
    const struct server_settings *settings = &invocation->settings.server;
    struct budget budget;
    budget_init(&budget, settings->max_memory, 0);
    struct call call;
    call_init(&call, &settings->input, &budget);
    call.operation = operation_of(invocation->puzzle);
    call.format = explain ? FORMAT_EXPLAIN : FORMAT_TEXT;
    call.in_colour = explain && wants_colour();
    call.parameters = invocation->parameters;
    call.parameter_count = invocation->parameter_count;

    if (call_try(&call, read_input, path)) {
        call_run(&call);
    }
    bool ok = print_outcome(&call);
    call_finish(&call);
    return ok;
}

static int run(const struct invocation *invocation) {
    bool explain = false;
    flags_read(invocation->command->flags, invocation->given, &explain);
    if (explain && !(invocation->puzzle->solve->formats & OFFERS(FORMAT_EXPLAIN))) {
        complain("%s cannot be explained.", invocation->puzzle->title);
        return EXIT_USAGE;
    }
    return solve_file(invocation, invocation->operands[0], explain) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
    {"explain", .type = {.kind = VALUE_SWITCH},
     .help = "Draw the solution, and tell why it is right"},
    {0},
};

const struct command solve_command = {
    .summary = "solve FILE or stdin, and print what the contest asks for",
    .operands = "[FILE]",
    .most_operands = 1,
    .settings = "max-body|max-cases|max-memory",
    .flags = flags,
    .operation = operation_of,
    .run = run,
};
