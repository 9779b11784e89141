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
    const char *by_puzzle = invocation->puzzle ? invocation->puzzle->settings : NULL;
    return !by_command || span_is_among(span_of(setting), by_command, NULL) ||
           (by_puzzle && span_is_among(span_of(setting), by_puzzle, NULL));
}

static void add_options(struct command_flags *flags, const struct operation *operation) {
    for (const struct query_option *option = operation->options; option && option->name; option++) {
        if (option->help) {
            struct command_flag *flag = add(flags, option->name);
            flag->placeholder = option->kind == QUERY_FLAG ? NULL : "VALUE";
            flag->help = option->help;
            flag->option = option;
        }
    }
}

void flags_gather(struct command_flags *flags, const struct invocation *invocation) {
    flags->count = 0;
    if (invocation->command->operation) {
        add_options(flags, invocation->command->operation(invocation->puzzle));
    }
    for (const struct flag *setting = setting_flags; setting->name; setting++) {
        struct command_flag *flag = add(flags, setting->name);
        flag->placeholder = value_placeholder(&setting->type);
        flag->fallback = setting->fallback;
        flag->help = is_heeded(invocation, setting->name) ? setting->help : NULL;
        flag->setting = setting;
    }
}

bool flags_apply(const struct command_flags *flags, struct invocation *invocation) {
    for (const struct command_flag *flag = flags->list; flag < flags->list + flags->count; flag++) {
        /* A setting that is of no use keeps its default, so that no value can stop the command. */
        const char *given = flag->help ? flag->given : flag->fallback;
        if (flag->setting && !settings_read(&invocation->settings, flag->setting, given)) {
            return false;
        }
        if (flag->option && given) {
            invocation->parameters[invocation->parameter_count++] =
                (struct parameter){span_of(flag->option->name), span_of(given)};
        }
    }
    settings_complete(&invocation->settings);
    return true;
}
