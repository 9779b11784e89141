#include "base/problem.h"

#include <stdio.h>

const struct problem_kind problem_kinds[PROBLEM_CODE_COUNT] = {
    [PROBLEM_EMPTY_BODY] = {"empty_body", 400, "Bad Request"},
    [PROBLEM_INVALID_JSON] = {"invalid_json", 400, "Bad Request"},
    [PROBLEM_BAD_REQUEST] = {"bad_request", 400, "Bad Request"},
    [PROBLEM_NOT_FOUND] = {"not_found", 404, "Not Found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {"method_not_allowed", 405, "Method Not Allowed"},
    [PROBLEM_TOO_LARGE] = {"too_large", 413, "Content Too Large"},
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {"unsupported_media_type", 415, "Unsupported Media Type"},
    [PROBLEM_INVALID_GRID] = {"invalid_grid", 422, "Unprocessable Content"},
    [PROBLEM_INVALID_PREFERENCES] = {"invalid_preferences", 422, "Unprocessable Content"},
    [PROBLEM_INVALID_MOVES] = {"invalid_moves", 422, "Unprocessable Content"},
    [PROBLEM_INTERNAL] = {"internal", 500, "Internal Server Error"},
    [PROBLEM_OVERLOADED] = {"overloaded", 503, "Service Unavailable"},
    [PROBLEM_SHUTTING_DOWN] = {"shutting_down", 503, "Service Unavailable"},
};

bool problem_set_v(struct problem *problem, enum problem_code code, const char *format,
                   va_list arguments) {
    *problem = (struct problem){.code = code};
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    return false;
}

bool problem_set(struct problem *problem, enum problem_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set_v(problem, code, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_over_limit(struct problem *problem, const char *what, size_t limit, const char *unit,
                        const char *flag) {
    return problem_set(problem, PROBLEM_TOO_LARGE, "%s is over the limit of %zu %s (%s).", what,
                       limit, unit, flag);
}

bool problem_from_memory(struct problem *problem, const struct memory *memory) {
    if (memory->failure == MEMORY_NEVER_FITS && memory->budget) {
        return problem_over_limit(problem, "The memory that this request needs",
                                  memory->budget->limit, "bytes", "--max-memory");
    }
    if (memory->failure == MEMORY_BUSY) {
        return problem_set(problem, PROBLEM_OVERLOADED,
                           "Other requests hold the memory that this one needs (--max-memory). "
                           "Send it again shortly.");
    }
    return problem_set(problem, PROBLEM_INTERNAL, "The system refused to allocate memory.");
}

void problem_locate(struct problem *problem, struct span text, const char *at) {
    size_t line = 1;
    size_t column = 1;
    for (const char *byte = text.start; byte < at; byte++) {
        if (*byte == '\n' || *byte == '\r') {
            line += !(*byte == '\n' && byte > text.start && byte[-1] == '\r');
            column = 1;
        } else {
            column += (*byte & 0xc0) != 0x80; /* a UTF-8 continuation is no new character */
        }
    }
    struct problem plain = *problem;
    problem_set(problem, plain.code, "Line %zu, column %zu: %s", line, column, plain.detail);
    problem->line = line;
    problem->column = column;
}

void warnings_add(struct warnings *warnings, const char *format, ...) {
    char sentence[sizeof warnings->list[0]];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);

    for (size_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->list[i], sentence) == 0) {
            return;
        }
    }
    bool full = warnings->count == MOST_WARNINGS;
    warnings->count += !full;
    snprintf(warnings->list[warnings->count - 1], sizeof sentence, "%s",
             full ? "Ignored more that is not listed here." : sentence);
}
