/* Judges a program, and prints the report. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "judge/report.h"
#include "judge/search.h"

#define PROGRESS_INTERVAL (50 * NS_PER_MS)
#define CLEAR_LINE "\r\x1b[K"
#define DAY_MS ((size_t)86400 * 1000)

struct choices {
    struct judge_settings judge;
    const char *save;
    bool json;
};

#define AT(member) offsetof(struct choices, member)

/* clang-format off */
static const struct flag flags[] = {
    {"time-limit", AT(judge.limits.cpu), "1", {VALUE_SECONDS, .least = 1, .most = DAY_MS},
     "Of CPU time, for each run"},
    {"memory-limit", AT(judge.limits.memory), AUTO, {VALUE_SIZE, .least = MIB, .most = 1024 * GIB},
     "Of resident memory; auto is the contest's"},
    {"stack-limit", AT(judge.limits.stack), "8M", {VALUE_SIZE, .least = 64 * KIB, .most = 1024 * GIB},
     "Of the main thread's stack"},
    {"budget", AT(judge.budget), "10", {VALUE_SECONDS, .least = 1, .most = 30 * DAY_MS},
     "How long to search; shrinking a failure may take as long again"},
    {"seed", AT(judge.seed), "1", {VALUE_COUNT, .most = SIZE_MAX},
     "For the random tests, which follow the named ones"},
    {"exact", AT(judge.exact), NULL, {.kind = VALUE_SWITCH},
     "Compare the output byte for byte, and not by words"},
    {"save", AT(save), NULL, {.kind = VALUE_FILE},
     "Write the failing input to this file"},
    {"json", AT(json), NULL, {.kind = VALUE_SWITCH},
     "Print the report as one JSON object"},
    {0},
};
/* clang-format on */

static struct runner runner; /* here for the signal handler */

static void show_progress(const char *what) {
    static int64_t shown;
    if (clock_now() - shown >= PROGRESS_INTERVAL) {
        fprintf(stderr, CLEAR_LINE "%s", what);
        shown = clock_now();
    }
}

static void stop_program_first(int number) {
    /* It only closes and waits. NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c) */
    runner_finish(&runner);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        if (signal(numbers[i], stop_program_first) == SIG_IGN) {
            signal(numbers[i], SIG_IGN);
        }
    }
}

static int refuse_program(const char *program, int error) {
    bool is_here = !strchr(program, '/') && access(program, F_OK) == 0;
    const char *advice = error == EACCES || (is_here && access(program, X_OK) != 0)
                             ? " Compile it first, or name its interpreter before it."
                         : is_here ? " For a program in this folder, put ./ before its name."
                                   : "";
    if (error == ENOENT && strchr(program, ' ')) {
        advice = " Leave out the quotes around the command.";
    }
    complain("Cannot start %s: %s.%s", excerpt(span_of(program)).text, strerror(error), advice);
    return EXIT_USAGE;
}

static int conclude(struct judge *judge, const struct choices *choices, const char *program) {
    if (judge->verdict == VERDICT_NONE) {
        return refuse_program(program,
                              runner.run->end == RUN_NOT_STARTED ? runner.run->status : ENOMEM);
    }
    struct buffer report = {.memory = &judge->memory};
    choices->json ? report_as_json(judge, &report) : report_as_text(judge, wants_colour(), &report);
    bool ok = print_text(buffer_span(&report));
    if (judge->verdict != VERDICT_ACCEPTED && choices->save &&
        write_file(choices->save, "w", buffer_span(&judge->failure.input)) && !choices->json) {
        printf("\nThe input is in %s.\n", choices->save);
    }
    return ok && judge->verdict == VERDICT_ACCEPTED ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const struct invocation *invocation) {
    const char *program = invocation->operands[0];
    struct choices choices = {.judge.limits.memory = invocation->puzzle->contest->memory_limit};
    if (!flags_read(flags, invocation->given, &choices)) {
        return EXIT_USAGE;
    }
    if (!runner_init(&runner, invocation->operands)) {
        return refuse_program(program, errno);
    }
    catch_signals();
    struct judge judge = {
        .puzzle = invocation->puzzle,
        .input_settings = &invocation->settings.server.input,
        .settings = choices.judge,
        .runner = &runner,
        .show_progress = isatty(STDERR_FILENO) ? show_progress : NULL,
    };
    if (!choices.json) {
        struct buffer opening = {.memory = &judge.memory};
        report_opening(&judge, program, &opening);
        print_text(buffer_span(&opening));
    }
    judge_search(&judge);
    runner_finish(&runner);
    if (judge.show_progress) {
        fputs(CLEAR_LINE, stderr);
    }
    int status = conclude(&judge, &choices, program);
    memory_release(&judge.memory, NULL);
    return status;
}

const struct command judge_command = {
    .name = "judge",
    .suits = has_contest,
    .summary = "Find an input on which your program fails, shrink it, and say why",
    .notes = "The program reads the contest's input on stdin. This is no sandbox: it runs with\n"
             "your rights. Exit status: 0 if it is accepted, 1 for any other verdict, 2 for bad\n"
             "usage or a program that cannot be started.",
    .operands = "-- COMMAND [ARG...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .settings = "",
    .flags = flags,
    .run = run,
};
