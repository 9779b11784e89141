/* Writes the judge's named tests as files. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/io.h"
#include "contest/contest.h"

struct file {
    struct buffer path, text;
};

/* Fills an input and its answer. */
static void make_pair(const struct invocation *invocation, void *plan, size_t number,
                      struct file *pair) {
    const struct contest *contest = invocation->puzzle->contest;
    struct test test = contest_named_test(contest, plan, number, pair->text.memory);
    contest->print_input(&test.cases, &pair[0].text);
    contest->print_output(&test.cases, &pair[1].text);
    for (size_t i = 0; i < 2; i++) {
        buffer_printf(&pair[i].path, "%s/%02zu-%s.%s", invocation->operands[0], number + 1,
                      test.name.text, i ? "ans" : "in");
    }
}

static bool make_folder(const char *path) {
    char part[PATH_MAX];
    const char *end = path;
    do {
        end = strchrnul(end + (*end != '\0'), '/');
        snprintf(part, sizeof part, "%.*s", (int)(end - path), path);
        if (mkdir(part, 0777) != 0 && errno != EEXIST) {
            return print_error("Cannot make the folder %s: %s.", part, strerror(errno));
        }
    } while (*end);
    return true;
}

/* Half a set would pass for a whole one, and would stand in the way of the next try. So a failure
 * takes back what was written, and a signal waits for the end. */
static bool write_or_roll_back(const struct file *files, size_t count) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_BLOCK, &all, &before);
    size_t made = 0;
    bool ok = true;
    for (const struct file *next = files; ok && next < files + count; next++) {
        FILE *file = fopen(next->path.data, "wx");
        made += file != NULL;
        ok = write_and_close(file, next->path.data, buffer_span(&next->text));
    }
    while (!ok && made > 0) {
        unlink(files[--made].path.data);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

static bool write_all(const char *folder, const struct file *files, size_t count) {
    struct stat info;
    for (size_t i = 0; i < count; i++) {
        if (lstat(files[i].path.data, &info) == 0) {
            return print_error("%s exists, and nothing is overwritten. Choose another folder.",
                               files[i].path.data);
        }
    }
    return make_folder(folder) && write_or_roll_back(files, count);
}

static int write_tests(const struct invocation *invocation) {
    const struct contest *contest = invocation->puzzle->contest;
    size_t count = contest_named_count(contest);
    struct memory memory = {0};
    struct file *files = memory_alloc(&memory, 2 * count * sizeof *files);
    void *plan = contest->plan(&memory, 1);
    for (size_t i = 0; i < count; i++) {
        files[2 * i] = files[2 * i + 1] = (struct file){{.memory = &memory}, {.memory = &memory}};
        make_pair(invocation, plan, i, &files[2 * i]);
    }
    bool ok = write_all(invocation->operands[0], files, 2 * count);
    if (ok) {
        printf("Wrote %zu pairs of .in and .ans files to %s.\n", count, invocation->operands[0]);
    }
    memory_release(&memory, NULL);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const struct invocation *invocation) {
    return run_with_catch(write_tests, invocation, EXIT_FAILURE);
}

const struct command tests_command = {
    .name = "tests",
    .supports = has_contest,
    .summary = "Write the judge's named tests to DIR as .in and .ans files; overwrites nothing",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .settings = "",
    .run = run,
};
