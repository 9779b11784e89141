/* Judges a program or a folder of them, and prints the report. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/io.h"
#include "judge/class.h"
#include "judge/report.h"
#include "judge/submission.h"

struct choices {
    struct judge_settings judge;
    const char *last_input, *save;
    bool json, unconfined;
};

/* What the operands name. */
enum subject {
    A_COMMAND,
    A_SOURCE,
    A_CLASS,
};

#define AT(member) offsetof(struct choices, member)

static bool is_named(const char *path) {
    return *path != '\0';
}

static const struct text_rule a_file = {"FILE", "a file's name", .accepts = is_named};
static const struct text_rule files = {"FILE", "a file's name", is_named, .repeats = true};

/* clang-format off */
static const struct option_spec flags[] = {
    {"time_limit", OPTION_SECONDS, AT(judge.limits.cpu), .min = 1, .max = DAY_MS,
     .default_text = "1", .help = "CPU time limit of each run"},
    {"memory_limit", OPTION_SIZE, AT(judge.limits.memory), .min = MIB, .max = 1024 * GIB,
     .default_text = AUTO,
     .help = "Resident memory limit of each run; auto is the contest's limit"},
    {"stack_limit", OPTION_SIZE, AT(judge.limits.stack), .min = 64 * KIB, .max = 1024 * GIB,
     .default_text = "8M", .help = "Stack size of the main thread"},
    {"budget", OPTION_SECONDS, AT(judge.budget), .max = 30 * DAY_MS,
     .default_text = "10", .help = "Time to spend on random tests; the named tests always run"},
    {"extra_time", OPTION_SECONDS, AT(judge.extra_time), .min = 1, .max = DAY_MS,
     .default_text = "40",
     .help = "Time for more tests after a limit is exceeded, or with the sanitizers"},
    {"seed", OPTION_COUNT, AT(judge.seed),
     .default_text = "1", .help = "Seed of the random tests"},
    {"input", OPTION_TEXT, AT(last_input), .rule = &files,
     .help = "Try this input first; may be repeated"},
    {"exact", OPTION_SWITCH, AT(judge.exact),
     .help = "Compare the output byte for byte, and not by words"},
    {"save", OPTION_TEXT, AT(save), .rule = &a_file,
     .help = "Write the failing input to this new file"},
    {"unconfined", OPTION_SWITCH, AT(unconfined),
     .help = "Build and run source files with your own rights and environment"},
    {"json", OPTION_SWITCH, AT(json),
     .help = "Print the report as one JSON object, or one for each submission"},
    {0},
};
/* clang-format on */

static struct runner runner; /* here for the signal handler */

static void stop_program_first(int number) {
    /* It only closes and waits. NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c) */
    runner_finish(&runner);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    raise(number);
    _exit(128 + number); /* as a container's first process, it is deaf to its own signal */
}

static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
        if (signal(numbers[i], stop_program_first) == SIG_IGN) {
            signal(numbers[i], SIG_IGN);
        }
    }
}

/* The program gets the input as the contest would write it, however the file was saved. */
static bool read_input(const struct judge_settings *settings, const char *path, struct test *test) {
    struct call call;
    call_init(&call, settings->input, NULL);
    call.operation = settings->puzzle->solve;
    snprintf(test->name.text, sizeof test->name.text, "%s",
             excerpt(span_of(path_basename(path))).text);
    test->topic = "your own inputs";
    const struct contest *contest = settings->puzzle->contest;
    struct cases cases;
    bool ok = read_file(&call, path) && contest->read(&call, &cases) &&
              (!contest->check || contest->check(&call, &cases));
    if (ok) {
        test->cases = contest_copy(contest, &cases, test->memory);
    }
    for (size_t i = 0; i < call.warnings.count; i++) {
        print_error("warning: --input %s: %s", test->name.text, call.warnings.list[i]);
    }
    if (!ok) {
        print_error("--input %s: %s", test->name.text, call.problem.detail);
    }
    call_finish(&call);
    return ok;
}

static int conclude(struct judge *judge, const struct choices *choices) {
    struct buffer report = {.memory = &judge->memory};
    if (choices->json) {
        report_as_json(judge, NULL, &report);
    } else {
        report_as_text(judge, wants_colour(), &report);
    }
    bool ok = print_text(buffer_span(&report));
    struct span input = buffer_span(&judge->failure.input);
    if (choices->save && !span_is_empty(input) &&
        write_and_close(fopen(choices->save, "wx"), choices->save, input) && !choices->json) {
        printf("\nThe input is in %s. After the fix, --input tries it first.\n", choices->save);
    }
    return ok && judge->verdict == VERDICT_ACCEPTED ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int judge_one(char *const *words, enum subject subject, const struct choices *choices) {
    struct submission submission;
    bool ok = true;
    if (subject == A_SOURCE) {
        ok = submission_init_source(&submission, &choices->judge, *words);
    } else {
        submission_init_command(&submission, &choices->judge, words);
    }
    if (ok && !choices->json) {
        struct buffer opening = {.memory = &submission.judge.memory};
        report_opening(&submission.judge, &opening);
        print_text(buffer_span(&opening));
    }
    ok = ok && submission_judge(&submission);
    progress_clear();
    if (!ok) {
        print_error("%s", submission_refusal(&submission));
    }
    int status = ok ? conclude(&submission.judge, choices) : EXIT_USAGE;
    submission_finish(&submission);
    return status;
}

/* Several words are paths unless they follow "--", or a wildcard could make a command of the first
 * student's file. */
static enum subject find_subject(const struct invocation *invocation) {
    const char *first = *invocation->operands;
    if (invocation->operands[1]) {
        return invocation->has_dashes ? A_COMMAND : A_CLASS;
    }
    if (is_folder(first)) {
        return A_CLASS;
    }
    bool is_command =
        invocation->has_dashes && (is_executable_script(first) || access(first, F_OK) != 0);
    return language_of_file(first) && !is_command ? A_SOURCE : A_COMMAND;
}

static int judge_all(const struct invocation *invocation, struct choices *choices,
                     struct memory *memory) {
    struct judge_settings *settings = &choices->judge;
    enum subject subject = find_subject(invocation);
    if (settings->limits.stack > runner.max_stack) {
        print_error(
            "--stack-limit is %s, but this shell allows only %s, as after ulimit -s. Use a new "
            "shell, or a lower limit.",
            in_megabytes(settings->limits.stack).text, in_megabytes(runner.max_stack).text);
        return EXIT_USAGE;
    }
    if (subject == A_CLASS && choices->save) {
        print_error("--save is for one program. With --json, each line has its failing input.");
        return EXIT_USAGE;
    }
    if (choices->save && lstat(choices->save, &(struct stat){0}) == 0) {
        print_error("--save would write over %s. Name a new file, or remove that one first.",
                    excerpt(span_of(choices->save)).text);
        return EXIT_USAGE;
    }
    struct problem problem;
    if (subject != A_COMMAND && !check_confinement(&runner, &problem)) {
        print_error("%s", problem.detail);
        return EXIT_USAGE;
    }
    struct test given[MAX_REPEATS];
    for (size_t i = 0; i < invocation->repeat_count; i++) {
        given[i] = (struct test){.memory = memory};
        if (!read_input(settings, invocation->repeated[i], &given[i])) {
            return EXIT_USAGE;
        }
    }
    settings->given = given;
    settings->given_count = invocation->repeat_count;
    int status = subject == A_CLASS ? judge_class(settings, invocation->operands, choices->json)
                                    : judge_one(invocation->operands, subject, choices);
    settings->given = NULL;
    return status;
}

static int run_judge(const struct invocation *invocation) {
    struct toolchain toolchains[LANGUAGES] = {0};
    struct choices choices = {.judge = {
                                  .runner = &runner,
                                  .toolchains = toolchains,
                                  .puzzle = invocation->puzzle,
                                  .input = &invocation->settings.server.input,
                                  .limits.memory = invocation->puzzle->contest->memory_limit,
                                  .show_progress = isatty(STDERR_FILENO) ? progress_show : NULL,
                              }};
    if (!read_own_flags(invocation, &choices)) {
        return EXIT_USAGE;
    }
    if (!runner_init(&runner)) {
        print_error("Cannot start a process: %s.", strerror(errno));
        return EXIT_USAGE;
    }
    runner.confines = !choices.unconfined;
    catch_signals();
    struct memory memory = {0};
    int status = judge_all(invocation, &choices, &memory);
    runner_finish(&runner);
    memory_release(&memory, NULL);
    return status;
}

/* Whenever this process ends, the supervisor stops the program and removes its folder. */
static int run(const struct invocation *invocation) {
    return run_with_catch(run_judge, invocation, EXIT_USAGE);
}

const struct command judge_command = {
    .name = "judge",
    .supports = has_contest,
    .summary = "Find an input on which your program fails, shrink it, and say why",
    .notes =
        "SOURCE is a file in C, C++, Java, Python, JavaScript or Rust, which is built as in a\n"
        "contest, and confined: it is one process, and cannot reach your files, processes or\n"
        "network. In a FOLDER, each file and each folder is a submission, and gets a row. A\n"
        "COMMAND is your own, and runs with your rights.\n\n"
        "The program reads the contest's input on stdin. Exit status: 0 if all is accepted, 2 for\n"
        "bad usage or for what could not be judged, and otherwise 1.",
    .operands = "SOURCE... | FOLDER... | -- COMMAND [ARG...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .settings = "",
    .flags = flags,
    .run = run,
};
