#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"

extern const struct command serve_command, solve_command, judge_command, tests_command,
    generate_command, healthcheck_command;

static const struct command *const commands[] = {
    &serve_command,    &solve_command,       &judge_command, &tests_command,
    &generate_command, &healthcheck_command, NULL,
};

/* If stderr were closed, a client's socket could take its number and be sent the log. Each gap is
 * filled with a descriptor that can be neither read nor written, so that using it still fails. */
static bool fill_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0 && open("/", O_PATH) != fd) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    if (!fill_standard_descriptors()) {
        return EXIT_FAILURE;
    }
    return argc < 1 ? EXIT_USAGE : command_line_run(commands, argc, argv);
}
