#include "cli/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/near_miss.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "puzzles/list.h"
#include "version.h"

/* What getopt_long returns. A flag of the command is FIRST_FLAG and its index. */
enum {
    FOUND_WORD = 1,
    FOUND_HELP = 'h',
    FOUND_NO_VALUE = ':',
    FOUND_VERSION = 256,
    FIRST_FLAG,
};

struct parse {
    struct command_flags flags;
    struct option options[MOST_FLAGS + 3];
    bool help, version;
    size_t word_count; /* what is not a flag is gathered at the start of the arguments */
};

static void list_options(struct parse *parse) {
    struct option *option = parse->options;
    for (size_t i = 0; i < parse->flags.count; i++) {
        const struct command_flag *flag = &parse->flags.list[i];
        int takes = *flag->placeholder.text ? required_argument : no_argument;
        if (flag->help) {
            *option++ = (struct option){flag->name, takes, NULL, FIRST_FLAG + (int)i};
        }
    }
    *option++ = (struct option){"help", no_argument, NULL, FOUND_HELP};
    *option++ = (struct option){"version", no_argument, NULL, FOUND_VERSION};
    *option = (struct option){0};
}

/* A flag's name matches in any letter case. Returns the length of that name. */
static size_t fold_name(char *argument) {
    size_t length = strncmp(argument, "--", 2) == 0 ? strcspn(argument + 2, "=") : 0;
    for (char *at = argument + 2; length > 0 && at < argument + 2 + length; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return length;
}

static struct phrase suggest_flag(const struct parse *parse, const char *argument) {
    struct span typed = span_skip(span_of(argument), "-");
    struct near_miss miss = {.typed = span_cut(&typed, '=')};
    for (const struct option *option = parse->options; option->name; option++) {
        near_miss_consider(&miss, span_of(option->name));
    }
    return near_miss_question(&miss, "--");
}

static struct phrase suggest_word(const char *word, bool or_command) {
    struct near_miss miss = {.typed = span_of(word ? word : "")};
    for (size_t i = 0; i < puzzle_count; i++) {
        near_miss_consider(&miss, span_of(puzzles[i]->name));
    }
    for (const struct command *const *command = commands; or_command && *command; command++) {
        near_miss_consider(&miss, span_of((*command)->name ? (*command)->name : "help"));
    }
    return near_miss_question(&miss, "");
}

static bool note_flag(struct command_flag *flag, struct invocation *invocation) {
    flag->given = *flag->placeholder.text ? optarg : "true";
    if (flag->own && flag->own->type.kind == VALUE_FILES) {
        if (invocation->file_count == MOST_FILES) {
            return complain("--%s may be given %d times at most.", flag->name, MOST_FILES);
        }
        invocation->files[invocation->file_count++] = optarg;
    }
    return true;
}

static bool parse_arguments(struct parse *parse, int count, char **arguments,
                            struct invocation *invocation) {
    list_options(parse);
    while (optind < count) {
        char *argument = arguments[optind];
        /* It is a word, but musl's getopt_long would take it for the end of the flags. */
        if (strcmp(argument, "-") == 0) {
            arguments[parse->word_count++] = arguments[optind++];
            continue;
        }
        size_t name_length = fold_name(argument);
        int index = -1;
        int found = getopt_long(count, arguments, "-:h", parse->options, &index);
        /* An abbreviation is refused, because the next new flag could make it ambiguous. */
        bool abbreviated = index >= 0 && strlen(parse->options[index].name) != name_length;
        if (found == -1) {
            break;
        }
        if (found == FOUND_NO_VALUE) {
            return complain("%s needs a value.", argument);
        }
        if (found == '?' || abbreviated) {
            return complain("There is no flag %s for %s.%s %s", excerpt(span_of(argument)).text,
                            command_title(invocation).text, suggest_flag(parse, argument).text,
                            parse->word_count > 2
                                ? "Put -- before a command that has flags of its own."
                                : "--help lists them.");
        }
        if (found == FOUND_WORD) {
            arguments[parse->word_count++] = optarg;
        } else if (found >= FIRST_FLAG &&
                   !note_flag(&parse->flags.list[found - FIRST_FLAG], invocation)) {
            return false;
        }
        parse->help |= found == FOUND_HELP;
        parse->version |= found == FOUND_VERSION;
    }
    invocation->has_dashes = optind < count;
    while (optind < count) {
        arguments[parse->word_count++] = arguments[optind++];
    }
    arguments[parse->word_count] = NULL;
    return true;
}

/* Takes the puzzle's name off the operands if it is one of them, and counts the rest. */
static bool check_operands(struct invocation *invocation) {
    const struct command *command = invocation->command;
    const char *puzzle = command->suits ? *invocation->operands++ : NULL;
    if (command->suits &&
        (!puzzle || !invocation->puzzle || strcmp(puzzle, invocation->puzzle->name) != 0)) {
        invocation->puzzle = NULL;
        return complain("Name the puzzle first, in one of these words: puzzled %s.%s",
                        command_title(invocation).text, suggest_word(puzzle, false).text);
    }
    size_t count = 0;
    for (; invocation->operands[count]; count++) {
        if (count == command->most_operands) {
            return complain("\"%s\" is one argument too many: %s takes %s.",
                            excerpt(span_of(invocation->operands[count])).text,
                            command_title(invocation).text,
                            count > 0 ? command->operands : "no file");
        }
    }
    return count >= command->least_operands ||
           complain("Something is missing: puzzled %s %s", command_title(invocation).text,
                    command->operands);
}

static int finish_printing(void) {
    bool written =
        (fflush(stdout) == 0 && !ferror(stdout)) || complain("Cannot write: %s.", strerror(errno));
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int arguments_run(int count, char **arguments) {
    static char help_flag[] = "--help";
    if (count > 1 && strcmp(arguments[1], "help") == 0) {
        arguments[1] = help_flag;
    }
    struct invocation invocation = {0};
    const char *word = commands_find(&invocation, arguments + 1);
    bool known = invocation.command != NULL;
    invocation.command = known ? invocation.command : commands[0];

    struct parse parse = {0};
    flags_gather(&parse.flags, &invocation);
    if (!parse_arguments(&parse, count, arguments, &invocation)) {
        return EXIT_USAGE;
    }
    if (parse.help) {
        if (word && known) {
            help_print_command(&invocation);
        } else {
            help_print_overview(commands[0]);
        }
        return finish_printing();
    }
    if (parse.version) {
        puts("puzzled " PUZZLED_VERSION);
        return finish_printing();
    }
    if (!known) {
        complain("There is no command \"%s\".%s See puzzled --help.", excerpt(span_of(word)).text,
                 suggest_word(word, true).text);
        return EXIT_USAGE;
    }
    invocation.operands = arguments + (word != NULL);
    if (!check_operands(&invocation) || !flags_apply(&parse.flags, &invocation)) {
        return EXIT_USAGE;
    }
    return invocation.command->run(&invocation);
}
