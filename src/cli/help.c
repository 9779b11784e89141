#include "cli/help.h"

#include <stdio.h>

#include "cli/commands.h"
#include "puzzles/list.h"

struct phrase command_title(const struct invocation *invocation) {
    const char *name = invocation->command->name;
    struct phrase title;
    snprintf(title.text, sizeof title.text, "%s", name ? name : invocation->puzzle->name);
    return title;
}

static void print_usage(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    printf("  puzzled %s [FLAGS]%s%s\n        ", command_title(invocation).text,
           command->operands ? " " : "", command->operands ? command->operands : "");
    if (!command->name) {
        printf("%s: ", invocation->puzzle->title);
    }
    printf("%s\n", command->summary);
}

static void print_flags(const struct invocation *invocation) {
    struct command_flags flags;
    flags_gather(&flags, invocation);
    printf("\nFlags of %s:\n", command_title(invocation).text);
    for (const struct command_flag *flag = flags.list; flag < flags.list + flags.count; flag++) {
        if (flag->help) {
            printf("  --%s", flag->name);
            if (flag->placeholder) {
                printf(" %s", flag->placeholder);
            }
            if (flag->fallback) {
                printf(" (default: %s)", flag->fallback);
            }
            printf("\n        %s\n", flag->help);
        }
    }
    puts("\n"
         "Each flag that shows a default has an environment variable, such as PUZZLED_MAX_BODY;\n"
         "the flag wins. PORT is read if PUZZLED_PORT is not set. Sizes take K, M and G.\n"
         "Exit status: 0, 1 for bad input or a failure, 2 for bad usage.");
}

void help_print_command(const struct invocation *invocation) {
    puts("Usage:");
    print_usage(invocation);
    print_flags(invocation);
}

void help_print_overview(void) {
    struct phrase titles = {""};
    for (size_t i = 0; i < puzzle_count; i++) {
        phrase_add(&titles, puzzles[i]->title, i + 1 == puzzle_count, " and ");
    }
    printf("puzzled solves %s, over HTTP or from a file.\n\nUsage:\n", titles.text);
    for (const struct command *const *command = commands; *command; command++) {
        for (size_t i = 0; i < ((*command)->name ? 1 : puzzle_count); i++) {
            print_usage(&(struct invocation){*command, .puzzle = puzzles[i]});
        }
    }
    puts("  puzzled [COMMAND] --help | --version");
    print_flags(&(struct invocation){.command = commands[0]});
}
