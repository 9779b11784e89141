#include "api/query.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/form.h"
#include "base/near_miss.h"

#define LONGEST_SEED 128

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
    static const char *const words[] = {"true", "false", "1", "0", "on", "off", "", NULL};
    size_t index;
    if (!read_choice(value, words, &index)) {
        return false;
    }
    *flag = index % 2 == 0;
    return true;
}

/* The hash is FNV-1a. Levels are promised for good, so it may never change. */
static bool read_seed(struct span value, uint64_t *seed) {
    if (!span_to_number(value, seed)) {
        *seed = UINT64_C(0xcbf29ce484222325);
        for (const char *at = value.start; at < value.end; at++) {
            *seed = (*seed ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
        }
        return !span_is_empty(value) && span_length(value) <= LONGEST_SEED;
    }
    return true;
}

static bool read_value(const struct query_option *option, struct span value, void *out) {
    switch (option->kind) {
    case QUERY_FLAG:
        return read_flag(value, out);
    case QUERY_NUMBER:
        return span_to_number(value, out) && *(uint64_t *)out >= option->least;
    case QUERY_SEED:
        return read_seed(value, out);
    default:
        return read_choice(value, option->choices, out);
    }
}

static bool refuse(struct call *call, const struct query_option *option, struct span value) {
    struct phrase right = {"true or false"};
    if (option->kind == QUERY_NUMBER) {
        snprintf(right.text, sizeof right.text, "a whole number from %" PRIu64 ", below 2^64",
                 option->least);
    } else if (option->kind == QUERY_SEED) {
        snprintf(right.text, sizeof right.text, "a number, or text of 1 to %d bytes", LONGEST_SEED);
    } else if (option->kind == QUERY_CHOICE) {
        right = phrase_of_list(option->choices, " or ");
    }
    return problem_set(&call->problem, &problem_bad_request, "%s%s is \"%s\", but must be %s.",
                       call->settings->on_command_line ? "--" : "The query parameter ",
                       option->name, excerpt(value).text, right.text);
}

static bool read_format(struct call *call, struct span value) {
    const char *offered[FORMAT_COUNT + 1] = {NULL};
    size_t count = 0;
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        if (!(call->operation->formats & OFFERS(format))) {
            continue;
        }
        if (span_is(value, formats[format].name)) {
            call->format = format;
            return true;
        }
        offered[count++] = formats[format].name;
    }
    return refuse(call, &(struct query_option){"format", QUERY_CHOICE, .choices = offered}, value);
}

static const struct query_option *find_option(const struct operation *operation, struct span name) {
    for (const struct query_option *option = operation->options; option && option->name; option++) {
        if (span_is(name, option->name)) {
            return option;
        }
    }
    return NULL;
}

static struct phrase suggest_parameter(const struct operation *operation, struct span name) {
    struct near_miss miss = {.typed = name};
    for (const struct query_option *option = operation->options; option && option->name; option++) {
        near_miss_consider(&miss, span_of(option->name));
    }
    if (operation->formats) {
        near_miss_consider(&miss, span_of("format"));
    }
    return near_miss_question(&miss, "");
}

/* Refuses a parameter called `name` if one of those before it is called so too. */
static bool is_first(struct call *call, const struct parameter *parameter, const char *name) {
    for (const struct parameter *earlier = call->parameters; earlier < parameter; earlier++) {
        if (span_is(earlier->name, name)) {
            return problem_set(&call->problem, &problem_bad_request,
                               "The query parameter %s comes twice. Keep one.", name);
        }
    }
    return true;
}

static bool read_parameter(struct call *call, const struct parameter *parameter, char *values) {
    const struct query_option *option = find_option(call->operation, parameter->name);
    if (option) {
        return is_first(call, parameter, option->name) &&
               (read_value(option, parameter->value, values + option->offset) ||
                refuse(call, option, parameter->value));
    }
    if (call->operation->formats && span_is(parameter->name, "format")) {
        return is_first(call, parameter, "format") && read_format(call, parameter->value);
    }
    warnings_add(&call->warnings, "Ignored the query parameter \"%s\".%s",
                 excerpt(parameter->name).text,
                 is_body_field(call, parameter->name)
                     ? " Only a GET reads it."
                     : suggest_parameter(call->operation, parameter->name).text);
    return true;
}

bool query_read(struct call *call, void *values) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (!read_parameter(call, &call->parameters[i], values)) {
            return false;
        }
    }
    return true;
}
