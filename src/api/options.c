#include "api/options.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"

#define MAX_SEED_LENGTH 128

const struct option_spec *option_named(const struct option_spec *options, struct span name) {
    for (const struct option_spec *option = options; option && option->name; option++) {
        if (span_equals_nocase(name, option->name)) {
            return option;
        }
    }
    return NULL;
}

static bool read_choice(struct span text, const char *const *choices, size_t *choice) {
    for (size_t i = 0; choices[i]; i++) {
        if (span_equals_nocase(text, choices[i])) {
            *choice = i;
            return true;
        }
    }
    return false;
}

static bool read_switch(struct span text, bool *is_on) {
    static const char *const words[] = {"true", "false", "1", "0", "on", "off", "", NULL};
    size_t index;
    if (!read_choice(text, words, &index)) {
        return false;
    }
    *is_on = index % 2 == 0;
    return true;
}

/* The hash is FNV-1a. Levels are promised for good, so it may never change. */
static bool read_seed(struct span text, uint64_t *seed) {
    if (span_to_number(text, seed)) {
        return true;
    }
    *seed = UINT64_C(0xcbf29ce484222325);
    for (const char *at = text.start; at < text.end; at++) {
        *seed = (*seed ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
    }
    return !span_is_empty(text) && span_length(text) <= MAX_SEED_LENGTH;
}

static bool read_size(struct span text, uint64_t *bytes) {
    if (!span_take_number(&text, bytes)) {
        return false;
    }
    size_t unit = span_equals_nocase(text, "K")   ? KIB
                  : span_equals_nocase(text, "M") ? MIB
                  : span_equals_nocase(text, "G") ? GIB
                                                  : 1;
    return (unit > 1 || span_is_empty(text)) && !__builtin_mul_overflow(*bytes, unit, bytes);
}

static bool read_milliseconds(struct span text, uint64_t *milliseconds) {
    uint64_t seconds;
    if (!span_to_number(span_cut(&text, '.'), &seconds) || seconds > UINT32_MAX ||
        !span_is_empty(span_skip(text, "0123456789"))) {
        return false;
    }
    *milliseconds = 1000 * seconds;
    for (uint64_t unit = 100; !span_is_empty(text); unit /= 10) {
        *milliseconds += unit * (uint64_t)(*text.start++ - '0');
    }
    return true;
}

static bool read_number(const struct option_spec *option, struct span text, void *value) {
    uint64_t number = 0;
    bool is_number = option->kind == OPTION_SIZE      ? read_size(text, &number)
                     : option->kind == OPTION_SECONDS ? read_milliseconds(text, &number)
                                                      : span_to_number(text, &number);
    if (!is_number || number < option->min || (option->max && number > option->max)) {
        return false;
    }
    if (option->kind == OPTION_SECONDS) {
        *(int64_t *)value = (int64_t)number * NS_PER_MS;
    } else {
        *(size_t *)value = number;
    }
    return true;
}

bool option_read(const struct option_spec *option, struct span text, void *values) {
    void *value = (char *)values + option->offset;
    switch (option->kind) {
    case OPTION_SWITCH:
        return read_switch(text, value);
    case OPTION_CHOICE:
        return read_choice(text, option->choices, value);
    case OPTION_SEED:
        return read_seed(text, value);
    case OPTION_TEXT:
        *(const char **)value = text.start;
        return option->rule->accepts(text.start);
    default:
        return read_number(option, text, value);
    }
}

struct phrase option_expected(const struct option_spec *option) {
    struct phrase expected = {""};
    char *out = expected.text;
    size_t size = sizeof expected.text;
    switch (option->kind) {
    case OPTION_SWITCH:
        return (struct phrase){"true or false"};
    case OPTION_CHOICE:
        return phrase_of_list(option->choices, " or ");
    case OPTION_COUNT:
        if (option->max) {
            snprintf(out, size, "a whole number from %" PRIu64 " to %" PRIu64, option->min,
                     option->max);
        } else {
            snprintf(out, size, "a whole number from %" PRIu64 ", below 2^64", option->min);
        }
        break;
    case OPTION_SIZE:
        snprintf(out, size,
                 "a whole number of bytes, or of K, M or G as in 64M, from %" PRIu64
                 " byte%s to %" PRIu64 "G",
                 option->min, plural(option->min), option->max / GIB);
        break;
    case OPTION_SECONDS:
        snprintf(out, size, "a number of seconds from %g to %" PRIu64, (double)option->min / 1000,
                 option->max / 1000);
        break;
    case OPTION_SEED:
        snprintf(out, size, "a number, or text of 1 to %d bytes", MAX_SEED_LENGTH);
        break;
    case OPTION_TEXT:
        snprintf(out, size, "%s", option->rule->expected);
    }
    return expected;
}

struct phrase option_placeholder(const struct option_spec *option) {
    static const char *const by_kind[] = {
        [OPTION_SWITCH] = "",         [OPTION_COUNT] = "N", [OPTION_SIZE] = "SIZE",
        [OPTION_SECONDS] = "SECONDS", [OPTION_CHOICE] = "", [OPTION_SEED] = "TEXT",
    };
    struct phrase placeholder = {""};
    phrase_add(&placeholder, option->rule ? option->rule->placeholder : by_kind[option->kind], true,
               "");
    for (const char *const *choice = option->choices; choice && *choice; choice++) {
        phrase_add(&placeholder, *choice, true, "|");
    }
    return placeholder;
}

cJSON *option_to_json(const struct option_spec *option, const void *values) {
    const void *value = (const char *)values + option->offset;
    switch (option->kind) {
    case OPTION_SWITCH:
        return cJSON_CreateBool(*(const bool *)value);
    case OPTION_SECONDS:
        return cJSON_CreateNumber((double)*(const int64_t *)value / NS_PER_SECOND);
    case OPTION_CHOICE:
        return cJSON_CreateStringReference(option->choices[*(const size_t *)value]);
    case OPTION_TEXT:
        return cJSON_CreateStringReference(*(const char *const *)value);
    default:
        return cJSON_CreateNumber((double)*(const size_t *)value);
    }
}
