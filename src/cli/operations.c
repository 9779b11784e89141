/* The commands that run one of a puzzle's operations, with the code that serves its route. */
#include <stdlib.h>

#include "cli/command.h"

/* The call must be finished before `budget` ends. */
static void start_call(struct call *call, struct budget *budget,
                       const struct invocation *invocation, enum format format) {
    const struct server_settings *settings = &invocation->settings.server;
    budget_init(budget, settings->max_memory, 0);
    call_init(call, &settings->input, budget);
    call->operation = invocation->command->operation(invocation->puzzle);
    call->format = format;
    call->parameters = invocation->parameters;
    call->parameter_count = invocation->parameter_count;
}

/* Solving a file or stdin */

static const struct operation *solving(const struct puzzle *puzzle) {
    return puzzle->solve;
}

static bool read_input(struct call *call, void *path) {
    return read_file(call, path);
}

static bool solve_file(const struct invocation *invocation, char *path, bool explain) {
    struct budget budget;
    struct call call;
    start_call(&call, &budget, invocation, explain ? FORMAT_EXPLAIN : FORMAT_TEXT);
    call.in_colour = explain && wants_colour();
    if (call_try(&call, read_input, path)) {
        call_run(&call);
    }
    bool ok = print_outcome(&call);
    call_finish(&call);
    return ok;
}

static int run_solve(const struct invocation *invocation) {
    bool explain = false;
    read_own_flags(invocation, &explain);
    if (explain && !(invocation->puzzle->solve->formats & OFFERS(FORMAT_EXPLAIN))) {
        print_error("%s cannot be explained.", invocation->puzzle->title);
        return EXIT_USAGE;
    }
    return solve_file(invocation, invocation->operands[0], explain) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct option_spec solve_flags[] = {
    {"explain", OPTION_SWITCH, .help = "Draw the solution, and tell why it is right"},
    {0},
};

const struct command solve_command = {
    .summary = "solve FILE or stdin, and print what the contest asks for",
    .operands = "[FILE]",
    .max_operands = 1,
    .settings = "max_body|max_cases|max_memory",
    .flags = solve_flags,
    .operation = solving,
    .run = run_solve,
};

/* Generating an input */

static const struct operation *generating(const struct puzzle *puzzle) {
    return puzzle->generate;
}

static bool has_generator(const struct puzzle *puzzle) {
    return puzzle->generate != NULL;
}

static const struct option_spec generate_flags[] = {
    {"format", OPTION_CHOICE, .choices = (const char *const[]){"text", "json", NULL},
     .default_text = "text", .help = "Output format; text is the contest's input format"},
    {0},
};

static int run_generate(const struct invocation *invocation) {
    size_t is_json = 0;
    if (!read_own_flags(invocation, &is_json)) {
        return EXIT_USAGE;
    }
    struct budget budget;
    struct call call;
    start_call(&call, &budget, invocation, is_json ? FORMAT_JSON : FORMAT_TEXT);
    call_run(&call);
    bool ok = print_outcome(&call);
    call_finish(&call);
    return ok                                          ? EXIT_SUCCESS
           : call.problem.kind == &problem_bad_request ? EXIT_USAGE
                                                       : EXIT_FAILURE;
}

const struct command generate_command = {
    .name = "generate",
    .supports = has_generator,
    .summary = "Print a reproducible input",
    .settings = "max_body|max_cases|max_memory",
    .flags = generate_flags,
    .operation = generating,
    .run = run_generate,
};
