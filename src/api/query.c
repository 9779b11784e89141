#include "api/query.h"

#include <inttypes.h>
#include <stdio.h>

static bool read_choice(struct span value, const char *const *choices, size_t *choice) {
    for (size_t i = 0; choices[i]; i++) {
        if (span_is(value, choices[i])) {
            *choice = i;
            return true;
        }
    }
    return false;
}

static bool read_flag(struct span value, bool *flag) {
    static const char *const words[] = {"true", "false", "1", "0", "", NULL};
    size_t index;
    if (!read_choice(value, words, &index)) {
        return false;
    }
    *flag = index % 2 == 0;
    return true;
}

static bool read_value(const struct query_option *option, struct span value) {
    if (option->flag) {
        return read_flag(value, option->flag);
    }
    if (option->number) {
        return span_to_number(value, option->number) && *option->number >= option->least;
    }
    return read_choice(value, option->choices, option->choice);
}

static bool refuse(struct call *call, const struct query_option *option, struct span value) {
    char right[128] = "true or false";
    if (option->number) {
        snprintf(right, sizeof right, "a whole number from %" PRIu64 ", below 2^64", option->least);
    }
    for (size_t i = 0, length = 0; option->choices && option->choices[i]; i++) {
        const char *joint = i == 0 ? "" : option->choices[i + 1] ? ", " : " or ";
        length += (size_t)snprintf(right + length, sizeof right - length, "%s%s", joint,
                                   option->choices[i]);
    }
    return problem_set(&call->problem, PROBLEM_BAD_REQUEST,
                       "The query parameter %s is \"%s\", but must be %s.", option->name,
                       excerpt(value).text, right);
}

bool query_read(struct call *call, const struct query_option *options, size_t count) {
    unsigned seen = 0;
    for (size_t p = 0; p < call->parameter_count; p++) {
        struct parameter parameter = call->parameters[p];
        size_t i = 0;
        while (i < count && !span_is(parameter.name, options[i].name)) {
            i++;
        }
        if (i == count) {
            warnings_add(&call->warnings, "Ignored the query parameter \"%s\".",
                         excerpt(parameter.name).text);
            continue;
        }
        if (seen >> i & 1) {
            return problem_set(&call->problem, PROBLEM_BAD_REQUEST,
                               "The query parameter %s comes twice. Keep one.", options[i].name);
        }
        seen |= 1U << i;
        if (!read_value(&options[i], parameter.value)) {
            return refuse(call, &options[i], parameter.value);
        }
    }
    return true;
}

struct query_option query_format(size_t *format) {
    static const char *const names[] = {[FORMAT_JSON] = "json", [FORMAT_TEXT] = "text", NULL};
    return (struct query_option){.name = "format", .choice = format, .choices = names};
}
