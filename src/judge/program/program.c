#include "judge/program/program.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Toolchains
 *
 * Where a language's compiler or runtime really is, and its version. */

#define ONLY_IF_TRUSTED "If you trust the program, --unconfined runs it with your rights."

/* On the PATH there may be only a stand-in, such as pyenv's, that needs the user's files and
 * environment to choose the real tool. So it is asked once, unconfined. */
static void query_tool_path(char *path, const struct path_query *path_query,
                            struct runner *runner) {
    struct command_line line;
    snprintf(line.text, sizeof line.text, "%s", path_query->command);
    const struct run *run =
        runner_run_line(runner, line, NULL, TO_BUILD, span_of(""), BUILD_LIMITS);
    struct span rest = path_query->is_on_stderr ? run_errors(run) : run_output(run);
    const char *at = span_search(rest, path_query->before);
    if (run_succeeded(run) && at && at[strlen(path_query->before)] == '/') {
        rest.start = at + strlen(path_query->before);
        struct span place = span_cut(&rest, '\n');
        snprintf(path, PATH_MAX, "%.*s%s", (int)span_length(place), place.start, path_query->after);
    }
}

/* Finds it, unless that has been done, and sees that it works as the runner will run it. The runner
 * must have a folder, with nothing in it yet. */
static bool toolchain_find(struct toolchain *toolchain, const struct language *language,
                           struct runner *runner, struct problem *problem) {
    if (*toolchain->version.text) {
        return true;
    }
    struct span build = span_of(language->build);
    struct excerpt name = excerpt(span_cut(&build, ' '));
    const char *search_path = getenv("PATH");
    if (!find_on_path(search_path ? search_path : "/usr/bin:/bin", name.text, toolchain->tool)) {
        return problem_set(problem, &problem_internal,
                           "Judging %s needs %s, which is not installed, or not on the PATH.",
                           language->name, name.text);
    }
    if (runner->confines && language->path_query.command) {
        query_tool_path(toolchain->tool, &language->path_query, runner);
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

/* Programs */

/* The stacks that the JVM agrees to start with. */
#define MIN_STACK (256 * KIB)
#define MAX_STACK GIB
/* Node's own code needs this much below the depth at which it refuses a call. */
#define STACK_RESERVE (128 * KIB)

void program_init_command(struct program *program, struct runner *runner, char *const *command) {
    *program =
        (struct program){runner, *command, command, .language = language_of_command(command)};
}

/* The copy keeps the file's name, so that errors speak of it, unless that could be taken for a flag
 * or for two words. Compilers know an extension only in lower case, but for ".C". */
static void name_copy(const char *path, struct source_names *names) {
    const char *extension = strrchr(path, '.');
    struct span stem = {path_basename(path), extension};
    if (!span_is_made_of(stem, "_-+.") || *stem.start == '-' || span_length(stem) > 100) {
        stem = span_of("solution");
    }
    snprintf(names->file, sizeof names->file, "%.*s%s", (int)span_length(stem), stem.start,
             extension);
    for (char *at = names->file + span_length(stem); *at && strcmp(extension, ".C") != 0; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
}

struct path {
    char text[PATH_MAX + NAME_MAX + 1];
};

static struct path in_folder(const struct program *program, const char *name) {
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", program->runner->run->folder, name);
    return path;
}

static bool cannot_copy(const struct program *program, struct problem *problem) {
    return problem_set(problem, &problem_internal,
                       "Cannot copy %s to a temporary folder: %s. TMPDIR says where that goes.",
                       program_title(program).text, strerror(errno));
}

bool program_init_source(struct program *program, struct runner *runner, const char *path,
                         struct span source, struct toolchain *toolchains,
                         struct problem *problem) {
    const struct language *language = language_of_file(path);
    struct toolchain *toolchain = &toolchains[language - languages];
    *program = (struct program){
        runner, path, NULL, language, toolchain, source, .names.main_class = "Main"};
    name_copy(path, &program->names);
    if (language->find_names) {
        language->find_names(source, &program->names);
    }
    if (!runner_make_folder(runner)) {
        return cannot_copy(program, problem);
    }
    return toolchain_find(toolchain, language, runner, problem) &&
           program_add_file(program, program->names.file, source, problem);
}

bool program_add_file(const struct program *program, const char *name, struct span text,
                      struct problem *problem) {
    FILE *file = fopen(in_folder(program, name).text, "w");
    bool written = file && fwrite(text.start, 1, span_length(text), file) == span_length(text);
    return (file && fclose(file) == 0 && written) || cannot_copy(program, problem);
}

void program_finish(struct program *program) {
    runner_remove_folder(program->runner);
}

struct resources program_resources(const struct program *program, struct limits limits) {
    const struct language *language = program_language(program);
    struct resources resources = {limits, 0};
    if (language) {
        resources.heap = language->heap_factor * limits.memory;
        resources.limits.cpu += language->cpu_allowance;
        resources.limits.memory =
            max_size(limits.memory, resources.heap) + language->memory_allowance;
    }
    resources.limits.idle = 3 * limits.cpu + NS_PER_SECOND;
    return resources;
}

static int print_word(char *out, size_t room, struct span name, const struct program *program,
                      struct resources resources) {
    size_t stack = min_size(max_size(resources.limits.stack, MIN_STACK), MAX_STACK);
    if (span_equals_nocase(name, "heap")) {
        return snprintf(out, room, "%zu", divide_up(resources.heap, MIB));
    }
    if (span_equals_nocase(name, "stack")) {
        return stack % MIB ? snprintf(out, room, "%zuk", stack / KIB)
                           : snprintf(out, room, "%zum", stack / MIB);
    }
    if (span_equals_nocase(name, "usable_stack")) {
        return snprintf(out, room, "%zu", (stack - STACK_RESERVE) / KIB);
    }
    return snprintf(out, room, "%s",
                    span_equals_nocase(name, "class") ? program->names.main_class
                                                      : program->names.file);
}

/* The names are short, so the line always fits. */
struct command_line program_line(const struct program *program, const char *pattern,
                                 struct resources resources) {
    struct command_line line = {""};
    char *out = line.text;
    for (struct span rest = span_of(pattern); !span_is_empty(rest);) {
        struct span plain = span_cut(&rest, '{');
        out = mempcpy(out, plain.start, span_length(plain));
        if (!span_is_empty(rest)) {
            size_t room = sizeof line.text - (size_t)(out - line.text);
            out += print_word(out, room, span_cut(&rest, '}'), program, resources);
        }
    }
    return line;
}

const struct run *program_build(const struct program *program, const char *pattern) {
    struct command_line line = program_line(program, pattern, (struct resources){0});
    const struct run *run = runner_run_line(program->runner, line, program->toolchain->tool,
                                            TO_BUILD, span_of(""), BUILD_LIMITS);
    /* A confined linker cannot change a file's mode. */
    chmod(in_folder(program, "solution").text, S_IRWXU);
    chmod(in_folder(program, "sanitized").text, S_IRWXU);
    return run;
}

const struct run *program_run(const struct program *program, struct span input,
                              struct resources resources) {
    if (program->command) {
        return runner_run(program->runner, program->command, input, resources.limits);
    }
    struct command_line line = program_line(program, program->language->run, resources);
    return runner_run_line(program->runner, line, program->toolchain->tool, TO_TEST, input,
                           resources.limits);
}
