/* Why a request was refused, and what was ignored in one that was not. */
#pragma once

#include <stdarg.h>

#include "base/memory.h"
#include "base/span.h"
#include "base/util.h"

enum problem_code {
    PROBLEM_NONE,
    PROBLEM_EMPTY_BODY,
    PROBLEM_INVALID_JSON,
    PROBLEM_BAD_REQUEST,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_LARGE,
    PROBLEM_UNSUPPORTED_MEDIA_TYPE,
    PROBLEM_INVALID_GRID,
    PROBLEM_INVALID_PREFERENCES,
    PROBLEM_INVALID_MOVES,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
    PROBLEM_SHUTTING_DOWN,
    PROBLEM_CODE_COUNT,
};

struct problem_kind {
    const char *name;
    unsigned status;
    const char *title;
};

extern const struct problem_kind problem_kinds[PROBLEM_CODE_COUNT];

struct problem {
    enum problem_code code;
    char detail[512];
    bool has_pointer;
    char pointer[96];
    size_t line, column; /* from 1; 0 if unknown */
};

/* The setters return false, for a failing function to return in turn. Users' text belongs in a
 * detail only as an excerpt, which keeps it short and valid UTF-8. */
PRINTF_LIKE(3)
bool problem_set(struct problem *problem, enum problem_code code, const char *format, ...);
bool problem_set_v(struct problem *problem, enum problem_code code, const char *format,
                   va_list arguments);

/* "`what` is over the limit of `limit` `unit` (`flag`)." */
bool problem_over_limit(struct problem *problem, const char *what, size_t limit, const char *unit,
                        const char *flag);

/* Explains `memory->failure`. */
bool problem_from_memory(struct problem *problem, const struct memory *memory);

/* Adds the line and column of `at`, a place in `text`. */
void problem_locate(struct problem *problem, struct span text, const char *at);

#define MOST_WARNINGS 8

struct warnings {
    size_t count;
    char list[MOST_WARNINGS][160];
};

/* Adds a sentence unless it is there already. In a full list, the last says that there are more. */
PRINTF_LIKE(2) void warnings_add(struct warnings *warnings, const char *format, ...);
