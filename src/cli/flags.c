#include "cli/flags.h"

#include <assert.h>
#include <stdio.h>

/* An option is with_path in a query, and --with-path here. */
static struct command_flag *add(struct command_flags *flags, const char *name) {
    assert(flags->count < LENGTH(flags->list));
    struct command_flag *flag = &flags->list[flags->count++];
    *flag = (struct command_flag){0};
    snprintf(flag->name, sizeof flag->name, "%s", name);
    for (char *at = flag->name; (at = strchr(at, '_'));) {
        *at = '-';
    }
    return flag;
}

static bool is_heeded(const struct invocation *invocation, const char *setting) {
    const char *by_command = invocation->command->settings;
    const char *by_puzzle =
        invocation->puzzle && invocation->command->operation ? invocation->puzzle->settings : NULL;
    return !by_command || span_is_among(span_of(setting), by_command, NULL) ||
           (by_puzzle && span_is_among(span_of(setting), by_puzzle, NULL));
}

static struct phrase placeholder_of(const struct query_option *option) {
    struct phrase text =
        option->kind == QUERY_SEED ? (struct phrase){"TEXT"} : (struct phrase){"N"};
    char *end = text.text;
    for (const char *const *choice = option->choices; choice && *choice; choice++) {
        end = stpcpy(stpcpy(end, choice == option->choices ? "" : "|"), *choice);
    }
    return option->kind == QUERY_FLAG ? (struct phrase){""} : text;
}

static struct command_flag *add_flag(struct command_flags *flags, const struct flag *from) {
    struct command_flag *flag = add(flags, from->name);
    const char *placeholder = value_placeholder(&from->type);
    phrase_add(&flag->placeholder, placeholder ? placeholder : "", true, "");
    flag->fallback = from->fallback;
    flag->help = from->help;
    return flag;
}

static void add_options(struct command_flags *flags, const struct operation *operation) {
    for (const struct query_option *option = operation->options; option && option->name; option++) {
        if (option->help) {
            struct command_flag *flag = add(flags, option->name);
            flag->placeholder = placeholder_of(option);
            flag->help = option->help;
            flag->option = option;
        }
    }
}

void flags_gather(struct command_flags *flags, const struct invocation *invocation) {
    flags->count = 0;
    if (invocation->command->operation && invocation->puzzle) {
        add_options(flags, invocation->command->operation(invocation->puzzle));
    }
    for (const struct flag *own = invocation->command->flags; own && own->name; own++) {
        add_flag(flags, own)->own = own;
    }
    for (const struct flag *setting = setting_flags; setting->name; setting++) {
        struct command_flag *flag = add_flag(flags, setting);
        flag->help = is_heeded(invocation, setting->name) ? setting->help : NULL;
        flag->setting = setting;
    }
}

bool flags_apply(const struct command_flags *flags, struct invocation *invocation) {
    for (const struct command_flag *flag = flags->list; flag < flags->list + flags->count; flag++) {
        /* A setting that is of no use keeps its default, so that no value can stop the command. */
        const char *given = flag->help ? flag->given : flag->fallback;
        if (flag->setting && ((flag->help && !settings_check_spelling(flag->setting)) ||
                              !settings_read(&invocation->settings, flag->setting, given))) {
            return false;
        }
        if (flag->own) {
            invocation->given[flag->own - invocation->command->flags] = given;
        }
        if (flag->option && given) {
            invocation->parameters[invocation->parameter_count++] =
                (struct parameter){span_of(flag->option->name), span_of(given)};
        }
    }
    settings_complete(&invocation->settings);
    return true;
}
