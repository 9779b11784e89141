#include "judge/program/toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ONLY_IF_TRUSTED "If you trust the program, --unconfined runs it with your rights."

static bool search_path(const char *name, char *path) {
    const char *variable = getenv("PATH");
    for (struct span rest = span_of(variable ? variable : "/usr/bin:/bin"); !span_is_empty(rest);) {
        struct span folder = span_cut(&rest, ':');
        snprintf(path, PATH_MAX, "%.*s/%s", (int)span_length(folder), folder.start, name);
        if (*path == '/' && !span_is_empty(folder) && access(path, X_OK) == 0) {
            return true;
        }
    }
    return false;
}

/* On the PATH there may be only a stand-in, such as pyenv's, that needs the user's files and
 * environment to choose the real tool. So it is asked once, unconfined. */
static void ask_for_place(char *path, const struct whereabouts *whereabouts,
                          struct runner *runner) {
    struct command_line line;
    snprintf(line.text, sizeof line.text, "%s", whereabouts->command);
    const struct run *run =
        runner_run_line(runner, line, NULL, TO_BUILD, span_of(""), BUILD_LIMITS);
    struct span rest = whereabouts->is_on_stderr ? run_errors(run) : run_output(run);
    const char *at = span_search(rest, whereabouts->before);
    if (run_succeeded(run) && at && at[strlen(whereabouts->before)] == '/') {
        rest.start = at + strlen(whereabouts->before);
        struct span place = span_cut(&rest, '\n');
        snprintf(path, PATH_MAX, "%.*s%s", (int)span_length(place), place.start,
                 whereabouts->after);
    }
}

bool toolchain_find(struct toolchain *toolchain, const struct language *language,
                    struct runner *runner, struct problem *problem) {
    if (*toolchain->version.text) {
        return true;
    }
    struct span build = span_of(language->build);
    struct excerpt name = excerpt(span_cut(&build, ' '));
    if (!search_path(name.text, toolchain->tool)) {
        return problem_set(problem, &problem_internal,
                           "Judging %s needs %s, which is not installed, or not on the PATH.",
                           language->name, name.text);
    }
    if (runner->confines && language->whereabouts.command) {
        ask_for_place(toolchain->tool, &language->whereabouts, runner);
    }
    struct command_line line;
    snprintf(line.text, sizeof line.text, "%s --version", name.text);
    const struct run *run =
        runner_run_line(runner, line, toolchain->tool, TO_BUILD, span_of(""), BUILD_LIMITS);
    struct span printed = run_output(run);
    struct span errors = run_errors(run);
    if (!run_succeeded(run) || span_is_empty(printed)) {
        return problem_set(problem, &problem_internal, "\"%s\" fails%s: %s. %s", line.text,
                           runner->confines ? " when it is confined" : "",
                           run->end >= RUN_NOT_STARTED ? strerror(run->status)
                                                       : excerpt(span_cut(&errors, '\n')).text,
                           runner->confines ? ONLY_IF_TRUSTED : "Mend its installation.");
    }
    struct span version = span_cut(&printed, '\n');
    snprintf(toolchain->version.text, sizeof toolchain->version.text, "%s%s",
             *version.start == 'v' ? "node " : "", excerpt(version).text);
    return true;
}

bool check_confinement(struct runner *runner, struct problem *problem) {
    const struct run *run = runner_run_line(runner, (struct command_line){"true"}, "/bin/true",
                                            TO_BUILD, span_of(""), BUILD_LIMITS);
    return run->end != RUN_NOT_CONFINED ||
           problem_set(problem, &problem_internal,
                       "This system cannot confine a program: %s. That takes Linux 5.13 or later, "
                       "with Landlock and seccomp. " ONLY_IF_TRUSTED,
                       strerror(run->status));
}
