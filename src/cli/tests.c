/* Writes the judge's named tests as files. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "judge/reference.h"

struct file {
    struct buffer path, text;
};

/* Fills an input and its answer. */
static bool make_pair(const struct invocation *invocation, void *plan, size_t number,
                      struct file *pair) {
    const struct contest *contest = invocation->puzzle->contest;
    bool large = number >= contest->named[TEST_SMALL];
    struct test test = {.input = pair[0].text};
    contest->write_test(plan, large ? TEST_LARGE : TEST_SMALL,
                        number - (large ? contest->named[TEST_SMALL] : 0), &test);
    pair[0].text = test.input;
    for (size_t i = 0; i < 2; i++) {
        buffer_printf(&pair[i].path, "%s/%02zu-%s.%s", invocation->operands[0], number + 1,
                      test.name, i ? "ans" : "in");
    }
    return test.input.memory->failure == MEMORY_OK &&
           reference_solve(invocation->puzzle, &invocation->settings.server.input,
                           buffer_span(&test.input), &pair[1].text);
}

static bool make_folder(const char *path) {
    char part[PATH_MAX];
    const char *end = path;
    do {
        end = strchrnul(end + (*end != '\0'), '/');
        snprintf(part, sizeof part, "%.*s", (int)(end - path), path);
        if (mkdir(part, 0777) != 0 && errno != EEXIST) {
            return complain("Cannot make the folder %s: %s.", part, strerror(errno));
        }
    } while (*end);
    return true;
}

/* Every name is checked before anything is written, so that a refusal leaves no half of a set. */
static bool write_all(const char *folder, const struct file *files, size_t count) {
    struct stat info;
    for (size_t i = 0; i < count; i++) {
        if (lstat(files[i].path.data, &info) == 0) {
            return complain("%s exists, and nothing is overwritten. Choose another folder.",
                            files[i].path.data);
        }
    }
    bool ok = make_folder(folder);
    for (size_t i = 0; ok && i < count; i++) {
        ok = write_file(files[i].path.data, "wx", buffer_span(&files[i].text));
    }
    return ok;
}

static int run(const struct invocation *invocation) {
    const struct contest *contest = invocation->puzzle->contest;
    size_t count = contest->named[TEST_SMALL] + contest->named[TEST_LARGE];
    struct memory memory = {0};
    struct file *files = memory_alloc(&memory, 2 * count * sizeof *files);
    void *plan = contest->plan(&memory, 1);
    bool ok = files && plan;
    for (size_t i = 0; ok && i < count; i++) {
        files[2 * i] = files[2 * i + 1] = (struct file){{.memory = &memory}, {.memory = &memory}};
        ok = make_pair(invocation, plan, i, &files[2 * i]);
    }
    ok = ok ? write_all(invocation->operands[0], files, 2 * count)
            : complain("The system refused memory.");
    if (ok) {
        printf("Wrote %zu pairs of .in and .ans files to %s.\n", count, invocation->operands[0]);
    }
    memory_release(&memory, NULL);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command tests_command = {
    .name = "tests",
    .suits = has_contest,
    .summary = "Write the judge's named tests to DIR as .in and .ans files; overwrites nothing",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .settings = "",
    .run = run,
};
