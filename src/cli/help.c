#include "cli/help.h"

#include <assert.h>
#include <stdio.h>

#include "cli/commands.h"
#include "puzzles/list.h"

/* The puzzle that a command with no name of its own goes by; NULL for any other command. */
static const struct puzzle *namesake(const struct invocation *invocation) {
    assert(invocation->command->name || invocation->puzzle);
    return invocation->command->name ? NULL : invocation->puzzle;
}

struct phrase command_title(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    const struct puzzle *puzzle = namesake(invocation);
    struct phrase title = {""};
    phrase_add(&title, puzzle ? puzzle->name : command->name, true, "");
    const char *joint = " ";
    for (size_t i = 0; command->suits && i < puzzle_count; i++) {
        if (invocation->puzzle ? puzzles[i] == invocation->puzzle : command->suits(puzzles[i])) {
            phrase_add(&title, puzzles[i]->name, true, joint);
            joint = "|";
        }
    }
    return title;
}

static void print_usage(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    const struct puzzle *puzzle = namesake(invocation);
    bool has_flags = command->flags || !command->settings || *command->settings;
    printf("  puzzled %s%s%s%s\n        ", command_title(invocation).text,
           has_flags ? " [FLAGS]" : "", command->operands ? " " : "",
           command->operands ? command->operands : "");
    if (puzzle) {
        printf("%s: ", puzzle->title);
    }
    printf("%s\n", command->summary);
}

/* Returns whether there were settings among them. */
static bool print_flags(const struct invocation *invocation) {
    struct command_flags flags;
    flags_gather(&flags, invocation);
    bool any = false;
    bool settings = false;
    for (const struct command_flag *flag = flags.list; flag < flags.list + flags.count; flag++) {
        if (!flag->help) {
            continue;
        }
        if (!any) {
            printf("\nFlags of %s:\n", command_title(invocation).text);
        }
        printf("  --%s%s%s", flag->name, *flag->placeholder.text ? " " : "",
               flag->placeholder.text);
        if (flag->fallback) {
            printf(" (default: %s)", flag->fallback);
        }
        printf("\n        %s\n", flag->help);
        any = true;
        settings |= flag->setting != NULL;
    }
    return settings;
}

static void print_notes(const struct command *command, bool has_settings) {
    if (has_settings) {
        puts("\nThe limits and the server's flags have environment variables, such as\n"
             "PUZZLED_MAX_BODY, and the flag wins. PORT is read if PUZZLED_PORT is not set.");
    }
    printf("\n%s\n", command->notes
                         ? command->notes
                         : "Exit status: 0, 1 for bad input or a failure, 2 for bad usage.");
}

void help_print_command(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    bool has_settings = false;
    puts("Usage:");
    print_usage(invocation);
    if (invocation->puzzle || !command->operation) {
        has_settings = print_flags(invocation);
    }
    for (size_t i = 0; !invocation->puzzle && command->operation && i < puzzle_count; i++) {
        has_settings |= command->suits(puzzles[i]) &&
                        print_flags(&(struct invocation){command, .puzzle = puzzles[i]});
    }
    print_notes(command, has_settings);
}

static void print_usages(const struct command *command) {
    if (command->name) {
        print_usage(&(struct invocation){.command = command});
        return;
    }
    for (size_t i = 0; i < puzzle_count; i++) {
        print_usage(&(struct invocation){command, .puzzle = puzzles[i]});
    }
}

void help_print_overview(const struct command *usual) {
    struct phrase titles = {""};
    for (size_t i = 0; i < puzzle_count; i++) {
        phrase_add(&titles, puzzles[i]->title, i + 1 == puzzle_count, " and ");
    }
    printf("puzzled solves %s, over HTTP or from a file.\n\nUsage:\n", titles.text);
    for (const struct command *const *command = commands; *command; command++) {
        print_usages(*command);
    }
    puts("  puzzled [COMMAND] --help | --version");
    print_notes(usual, print_flags(&(struct invocation){.command = usual}));
}
