#include "cli/values.h"

#include <netdb.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/complain.h"
#include "http/cors.h"

static bool parse_size(struct span text, uint64_t *bytes) {
    if (!span_take_number(&text, bytes)) {
        return false;
    }
    size_t unit = span_is(text, "K")   ? KIB
                  : span_is(text, "M") ? MIB
                  : span_is(text, "G") ? GIB
                                       : 1;
    return (unit > 1 || span_is_empty(text)) && !__builtin_mul_overflow(*bytes, unit, bytes);
}

static bool parse_milliseconds(struct span text, uint64_t *milliseconds) {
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

static bool parse_host(const char *text, struct sockaddr_storage *address) {
    char host[NI_MAXHOST];
    struct span bare = span_trim(span_of(text), "[]");
    snprintf(host, sizeof host, "%.*s", (int)span_length(bare), bare.start);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *found;
    if (getaddrinfo(span_is(bare, "localhost") ? "127.0.0.1" : host, NULL, &hints, &found) != 0) {
        return false;
    }
    memcpy(address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

static bool parse_number(const struct value_type *type, struct span text, void *out) {
    uint64_t number = 0;
    bool parsed = type->kind == VALUE_SIZE      ? parse_size(text, &number)
                  : type->kind == VALUE_SECONDS ? parse_milliseconds(text, &number)
                                                : span_to_number(text, &number);
    if (!parsed || number < type->least || number > type->most) {
        return false;
    }
    if (type->kind == VALUE_SECONDS) {
        *(int64_t *)out = (int64_t)number * NS_PER_MS;
    } else {
        *(size_t *)out = number;
    }
    return true;
}

bool value_parse(const struct value_type *type, const char *text, void *out) {
    switch (type->kind) {
    case VALUE_CHOICE:
        return span_is_among(span_of(text), type->choices, out);
    case VALUE_HOST:
        return parse_host(text, out);
    case VALUE_ORIGINS:
        *(const char **)out = text;
        return cors_setting_is_valid(text);
    case VALUE_FILE:
    case VALUE_FILES:
        return *(*(const char **)out = text) != '\0';
    case VALUE_SWITCH:
        return *(bool *)out = true;
    default:
        return parse_number(type, span_of(text), out);
    }
}

const char *value_placeholder(const struct value_type *type) {
    static const char *const names[] = {
        [VALUE_COUNT] = "N",      [VALUE_SIZE] = "SIZE",    [VALUE_SECONDS] = "SECONDS",
        [VALUE_HOST] = "ADDRESS", [VALUE_ORIGINS] = "LIST", [VALUE_FILE] = "FILE",
        [VALUE_FILES] = "FILE",   [VALUE_SWITCH] = NULL,
    };
    return type->kind == VALUE_CHOICE ? type->choices : names[type->kind];
}

/* What `value_parse` accepts, to follow "must be". */
static void describe(const struct value_type *type, char *out, size_t size) {
    switch (type->kind) {
    case VALUE_COUNT:
        snprintf(out, size, "a whole number from %zu to %zu", type->least, type->most);
        break;
    case VALUE_SIZE:
        snprintf(out, size, "a size such as 64M, from %zu bytes to %zuG", type->least,
                 type->most / GIB);
        break;
    case VALUE_SECONDS:
        snprintf(out, size, "a number of seconds from %g to %zu", (double)type->least / 1000,
                 type->most / 1000);
        break;
    case VALUE_CHOICE:
        snprintf(out, size, "one of %s", type->choices);
        break;
    case VALUE_HOST:
        snprintf(out, size, "an IPv4 or IPv6 address");
        break;
    case VALUE_ORIGINS:
        snprintf(out, size, "*, none, or origins such as https://example.com with commas between");
        break;
    default:
        snprintf(out, size, "a file's name");
    }
}

bool flag_read(const struct flag *flag, const char *text, const char *variable, void *values) {
    text = text ? text : flag->fallback;
    bool automatic =
        !text || (strcmp(text, AUTO) == 0 && flag->fallback && strcmp(flag->fallback, AUTO) == 0);
    if (automatic || value_parse(&flag->type, text, (char *)values + flag->offset)) {
        return true;
    }
    char right[128];
    describe(&flag->type, right, sizeof right);
    return complain("%s%s is \"%s\", but must be %s.", variable ? "" : "--",
                    variable ? variable : flag->name, excerpt(span_of(text)).text, right);
}

bool flags_read(const struct flag *flags, const char *const *given, void *values) {
    bool ok = true;
    for (size_t i = 0; ok && flags[i].name; i++) {
        ok = flag_read(&flags[i], given[i], NULL, values);
    }
    return ok;
}

cJSON *flag_to_json(const struct flag *flag, const void *values) {
    const void *value = (const char *)values + flag->offset;
    char host[NI_MAXHOST] = "";
    switch (flag->type.kind) {
    case VALUE_SECONDS:
        return cJSON_CreateNumber((double)*(const int64_t *)value / NS_PER_SECOND);
    case VALUE_CHOICE: {
        struct span rest = span_of(flag->type.choices);
        for (size_t i = 0; i < *(const size_t *)value; i++) {
            span_cut(&rest, '|');
        }
        return cJSON_CreateString(excerpt(span_cut(&rest, '|')).text);
    }
    case VALUE_HOST:
        getnameinfo(value, sizeof(struct sockaddr_storage), host, sizeof host, NULL, 0,
                    NI_NUMERICHOST);
        return cJSON_CreateString(host);
    case VALUE_ORIGINS:
        return cJSON_CreateStringReference(*(const char *const *)value);
    default:
        return cJSON_CreateNumber((double)*(const size_t *)value);
    }
}
