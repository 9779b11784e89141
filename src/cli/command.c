#include "cli/command.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

#include "puzzles/list.h"
#include "version.h"

/* The flags of a command */

enum owner {
    OF_OPERATION,
    OF_COMMAND,
    OF_SETTINGS,
};

/* They come from up to three tables. */
struct flags {
    size_t count;
    struct flag {
        const struct option_spec *option;
        enum owner owner;
        struct name name;
        const char *given; /* its last value on the command line, or NULL */
    } list[MAX_FLAGS];
};

static bool is_used(const struct invocation *invocation, const char *setting) {
    const char *by_command = invocation->command->settings;
    const char *by_puzzle =
        invocation->puzzle && invocation->command->operation ? invocation->puzzle->settings : NULL;
    return !by_command || span_is_among(span_of(setting), by_command, NULL) ||
           (by_puzzle && span_is_among(span_of(setting), by_puzzle, NULL));
}

static struct flags gather_flags(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    bool has_operation = command->operation && invocation->puzzle;
    const struct option_spec *const tables[] = {
        [OF_OPERATION] = has_operation ? command->operation(invocation->puzzle)->options : NULL,
        [OF_COMMAND] = command->flags,
        [OF_SETTINGS] = setting_options,
    };
    struct flags flags = {0};
    for (enum owner owner = 0; owner < ARRAY_SIZE(tables); owner++) {
        for (const struct option_spec *option = tables[owner]; option && option->name; option++) {
            if (option->help && (owner != OF_SETTINGS || is_used(invocation, option->name))) {
                assert(flags.count < ARRAY_SIZE(flags.list));
                flags.list[flags.count++] = (struct flag){option, owner, flag_name(option), NULL};
            }
        }
    }
    return flags;
}

/* A setting that the command has no use for keeps its default, so no value can stop the command. */
static bool apply_flags(const struct flags *flags, struct invocation *invocation) {
    settings_init(&invocation->settings);
    for (const struct flag *flag = flags->list; flag < flags->list + flags->count; flag++) {
        if (flag->owner == OF_COMMAND) {
            invocation->given[flag->option - invocation->command->flags] = flag->given;
        } else if (flag->owner == OF_OPERATION && flag->given) {
            invocation->parameters[invocation->parameter_count++] =
                (struct parameter){span_of(flag->option->name), span_of(flag->given)};
        } else if (flag->owner == OF_SETTINGS &&
                   !settings_read(&invocation->settings, flag->option, flag->given)) {
            return false;
        }
    }
    settings_complete(&invocation->settings);
    return true;
}

bool read_own_flags(const struct invocation *invocation, void *values) {
    const struct option_spec *options = invocation->command->flags;
    bool ok = true;
    for (size_t i = 0; ok && options[i].name; i++) {
        ok = flag_read(&options[i], invocation->given[i], NULL, values);
    }
    return ok;
}

/* Help */

/* The puzzle whose name is also the command's; NULL for any other command. */
static const struct puzzle *puzzle_of_command(const struct invocation *invocation) {
    assert(invocation->command->name || invocation->puzzle);
    return invocation->command->name ? NULL : invocation->puzzle;
}

/* What follows "puzzled" to name the command. Where a puzzle has yet to be named, all that the
 * command supports. */
static struct phrase command_title(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    const struct puzzle *puzzle = puzzle_of_command(invocation);
    struct phrase title = {""};
    phrase_add(&title, puzzle ? puzzle->name : command->name, true, "");
    const char *joint = " ";
    for (size_t i = 0; command->supports && i < puzzle_count; i++) {
        if (invocation->puzzle ? puzzles[i] == invocation->puzzle : command->supports(puzzles[i])) {
            phrase_add(&title, puzzles[i]->name, true, joint);
            joint = "|";
        }
    }
    return title;
}

static void print_usage(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    const struct puzzle *puzzle = puzzle_of_command(invocation);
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
    struct flags flags = gather_flags(invocation);
    if (flags.count == 0) {
        return false;
    }
    printf("\nFlags of %s:\n", command_title(invocation).text);
    for (const struct flag *flag = flags.list; flag < flags.list + flags.count; flag++) {
        struct phrase placeholder = option_placeholder(flag->option);
        printf("  --%s%s%s", flag->name.text, *placeholder.text ? " " : "", placeholder.text);
        if (flag->option->default_text) {
            printf(" (default: %s)", flag->option->default_text);
        }
        printf("\n        %s\n", flag->option->help);
    }
    return flags.list[flags.count - 1].owner == OF_SETTINGS;
}

static void print_notes(const struct command *command, bool has_settings) {
    if (has_settings) {
        puts("\nThe limits and the server's flags have environment variables, such as\n"
             "PUZZLED_MAX_BODY, and the flag wins. PORT stands in for PUZZLED_PORT.");
    }
    printf("\n%s\n",
           command->notes
               ? command->notes
               : "Exit status: 0 for success, 1 for bad input or a failure, 2 for bad usage.");
}

static void print_help(const struct invocation *invocation) {
    const struct command *command = invocation->command;
    bool has_settings = false;
    puts("Usage:");
    print_usage(invocation);
    if (invocation->puzzle || !command->operation) {
        has_settings = print_flags(invocation);
    }
    for (size_t i = 0; !invocation->puzzle && command->operation && i < puzzle_count; i++) {
        has_settings |= command->supports(puzzles[i]) &&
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

/* It ends with the flags of the default command. */
static void print_overview(const struct command *const *commands) {
    struct phrase titles = {""};
    for (size_t i = 0; i < puzzle_count; i++) {
        phrase_add(&titles, puzzles[i]->title, i + 1 == puzzle_count, " and ");
    }
    printf("puzzled solves %s, over HTTP or from a file.\n\nUsage:\n", titles.text);
    for (const struct command *const *command = commands; *command; command++) {
        print_usages(*command);
    }
    puts("  puzzled [COMMAND] --help | --version");
    print_notes(commands[0], print_flags(&(struct invocation){.command = commands[0]}));
}

/* From the arguments to a run */

/* Settings may stand before the command, and each has a value. */
static bool is_setting(const char *argument) {
    for (const struct option_spec *option = setting_options; option->name; option++) {
        if (strncmp(argument, "--", 2) == 0 &&
            span_equals_nocase(span_of(argument + 2), flag_name(option).text)) {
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

/* Sets the invocation's command and puzzle from the first words that are not a flag or a setting's
 * value. Either stays NULL if it is unknown. Returns the first word, or NULL if there is none. */
static const char *find_command(const struct command *const *commands,
                                struct invocation *invocation, char **arguments) {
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
    for (char **next = arguments; command && command->supports && *next && !invocation->puzzle;
         next++) {
        const struct puzzle *puzzle = puzzle_named(*next);
        invocation->puzzle = puzzle && command->supports(puzzle) ? puzzle : NULL;
    }
    return word;
}

/* What getopt_long returns. A flag of the command is FIRST_FLAG and its index. */
enum {
    FOUND_WORD = 1,
    FOUND_HELP = 'h',
    FOUND_NO_VALUE = ':',
    FOUND_VERSION = 256,
    FIRST_FLAG,
};

struct parse {
    struct flags flags;
    struct option options[MAX_FLAGS + 3];
    bool help, version;
    size_t word_count; /* what is not a flag is gathered at the start of the arguments */
};

static void list_options(struct parse *parse) {
    struct option *option = parse->options;
    for (size_t i = 0; i < parse->flags.count; i++) {
        const struct flag *flag = &parse->flags.list[i];
        int takes = flag->option->kind == OPTION_SWITCH ? no_argument : required_argument;
        *option++ = (struct option){flag->name.text, takes, NULL, FIRST_FLAG + (int)i};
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
    struct suggestion suggestion = {.typed = span_cut(&typed, '=')};
    for (const struct option *option = parse->options; option->name; option++) {
        suggestion_consider(&suggestion, span_of(option->name));
    }
    return suggestion_question(&suggestion, "--");
}

/* Among the puzzles that the command supports, and among `commands` unless that is NULL. */
static struct phrase suggest_word(const char *word, const struct command *given,
                                  const struct command *const *commands) {
    struct suggestion suggestion = {.typed = span_of(word ? word : "")};
    for (size_t i = 0; i < puzzle_count; i++) {
        if (!given->supports || given->supports(puzzles[i])) {
            suggestion_consider(&suggestion, span_of(puzzles[i]->name));
        }
    }
    for (const struct command *const *command = commands; command && *command; command++) {
        suggestion_consider(&suggestion, span_of((*command)->name ? (*command)->name : "help"));
    }
    return suggestion_question(&suggestion, "");
}

static bool note_flag(struct flag *flag, struct invocation *invocation) {
    flag->given = flag->option->kind == OPTION_SWITCH ? "true" : optarg;
    if (flag->option->rule && flag->option->rule->repeats) {
        if (invocation->repeat_count == MAX_REPEATS) {
            return print_error("--%s may be given %d times at most.", flag->name.text, MAX_REPEATS);
        }
        invocation->repeated[invocation->repeat_count++] = optarg;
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
            return print_error("%s needs a value.", argument);
        }
        if (found == '?' || abbreviated) {
            return print_error("There is no flag %s for %s.%s %s", excerpt(span_of(argument)).text,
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
    const char *puzzle = command->supports ? *invocation->operands++ : NULL;
    if (command->supports &&
        (!puzzle || !invocation->puzzle || strcmp(puzzle, invocation->puzzle->name) != 0)) {
        invocation->puzzle = NULL;
        return print_error("Name the puzzle first, in one of these words: puzzled %s.%s",
                           command_title(invocation).text,
                           suggest_word(puzzle, command, NULL).text);
    }
    size_t count = 0;
    for (; invocation->operands[count]; count++) {
        if (count == command->max_operands) {
            return print_error("\"%s\" is one argument too many: %s takes %s.",
                               excerpt(span_of(invocation->operands[count])).text,
                               command_title(invocation).text,
                               count > 0 ? command->operands : "no file");
        }
    }
    return count >= command->min_operands ||
           print_error("An argument is missing. Usage: puzzled %s %s",
                       command_title(invocation).text, command->operands);
}

static int finish_printing(void) {
    bool written = (fflush(stdout) == 0 && !ferror(stdout)) ||
                   print_error("Cannot write: %s.", strerror(errno));
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_line_run(const struct command *const *commands, int count, char **arguments) {
    static char help_flag[] = "--help";
    if (count > 1 && strcmp(arguments[1], "help") == 0) {
        arguments[1] = help_flag;
    }
    struct invocation invocation = {0};
    const char *word = find_command(commands, &invocation, arguments + 1);
    bool known = invocation.command != NULL;
    invocation.command = known ? invocation.command : commands[0];
    if (invocation.command->unavailable_message) {
        print_error("%s", invocation.command->unavailable_message);
        return EXIT_USAGE;
    }

    struct parse parse = {.flags = gather_flags(&invocation)};
    if (!parse_arguments(&parse, count, arguments, &invocation)) {
        return EXIT_USAGE;
    }
    if (parse.help) {
        if (word && known) {
            print_help(&invocation);
        } else {
            print_overview(commands);
        }
        return finish_printing();
    }
    if (parse.version) {
        puts("puzzled " PUZZLED_VERSION);
        return finish_printing();
    }
    if (!known) {
        print_error("There is no command \"%s\".%s See puzzled --help.",
                    excerpt(span_of(word)).text,
                    suggest_word(word, invocation.command, commands).text);
        return EXIT_USAGE;
    }
    invocation.operands = arguments + (word != NULL);
    if (!check_operands(&invocation) || !apply_flags(&parse.flags, &invocation)) {
        return EXIT_USAGE;
    }
    return invocation.command->run(&invocation);
}

struct running {
    int (*work)(const struct invocation *);
    const struct invocation *invocation;
    int status;
};

static void run_work(void *context) {
    struct running *running = context;
    running->status = running->work(running->invocation);
}

int run_with_catch(int (*work)(const struct invocation *), const struct invocation *invocation,
                   int oom_status) {
    struct running running = {work, invocation, oom_status};
    if (unwind_catch(run_work, &running) != UNWIND_NONE) {
        print_error("The system refused to allocate memory.");
    }
    return running.status;
}
