#include "cli/commands.h"

#include "puzzles/list.h"

extern const struct command serve_command, solve_command, judge_command, tests_command,
    generate_command, healthcheck_command;

const struct command *const commands[] = {
    &serve_command,    &solve_command,       &judge_command, &tests_command,
    &generate_command, &healthcheck_command, NULL,
};

/* Settings may stand before the command, and each has a value. */
static bool is_setting(const char *argument) {
    for (const struct flag *flag = setting_flags; flag->name; flag++) {
        if (strncmp(argument, "--", 2) == 0 && span_is(span_of(argument + 2), flag->name)) {
            return true;
        }
    }
    return false;
}

static char **first_word(char **arguments) {
    while (*arguments && (*arguments)[0] == '-' && (*arguments)[1] != '\0') {
        arguments += is_setting(*arguments) && arguments[1] ? 2 : 1;
    }
    return arguments;
}

const char *commands_find(struct invocation *invocation, char **arguments) {
    arguments = first_word(arguments);
    const char *word = *arguments;
    invocation->puzzle = word ? puzzle_named(word) : NULL;
    for (const struct command *const *each = commands; *each && !invocation->command; each++) {
        const char *name = (*each)->name;
        if (!word || (name ? strcmp(name, word) == 0 : invocation->puzzle != NULL)) {
            invocation->command = *each;
        }
    }
    const struct command *command = invocation->command;
    for (char **next = arguments; command && command->suits && *next && !invocation->puzzle;
         next++) {
        const struct puzzle *puzzle = puzzle_named(*next);
        invocation->puzzle = puzzle && command->suits(puzzle) ? puzzle : NULL;
    }
    return word;
}
