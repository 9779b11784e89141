/* Errors and warnings. A problem is what RFC 9457 calls an HTTP API's error: why a request was
 * refused. A warning tells what was ignored in a request that was answered. */
#pragma once

#include <stdarg.h>

#include "base/memory.h"
#include "base/span.h"
#include "base/util.h"

/* A kind is identified by its address. Each puzzle defines its own kinds. */
struct problem_kind {
    const char *code;
    unsigned status;
    const char *cause; /* for the log and the metrics, where it says more than the code; or NULL */
};

extern const struct problem_kind problem_empty_body, problem_invalid_json, problem_bad_request,
    problem_not_found, problem_method_not_allowed, problem_too_large,
    problem_unsupported_media_type, problem_internal, problem_shutting_down, problem_queue_full,
    problem_memory_full;

/* All of those, then NULL. */
extern const struct problem_kind *const shared_problems[];

struct problem {
    const struct problem_kind *kind; /* NULL while there is no problem */
    char detail[512];
    bool has_pointer;
    char pointer[96];
    size_t line, column; /* from 1; 0 if unknown */
};

/* The setters return false, for a failing function to return in turn. Users' text belongs in a
 * detail only as an excerpt, which keeps it short and valid UTF-8. */
PRINTF_LIKE(3)
bool problem_set(struct problem *problem, const struct problem_kind *kind, const char *format, ...);
bool problem_set_v(struct problem *problem, const struct problem_kind *kind, const char *format,
                   va_list arguments);

/* "`what` is over the limit of `limit` `unit` (`flag`)." The unit is a plural that ends in s. */
bool problem_over_limit(struct problem *problem, const char *what, size_t limit, const char *unit,
                        const char *flag);

/* The problem of a request that has unwound, or is refused for the same cause before it starts.
 * `budget` may be NULL. */
bool problem_from_unwind(struct problem *problem, enum unwinding cause,
                         const struct budget *budget);

/* A 503 for a request that is cancelled by a shutdown. It also serves if the client has gone,
 * because nobody reads that reply. */
bool problem_cancelled(struct problem *problem);

/* Adds the line and column of `at`, a place in `text`. */
void problem_locate(struct problem *problem, struct span text, const char *at);

#define MAX_WARNINGS 8

struct warnings {
    size_t count;
    char list[MAX_WARNINGS][160];
};

/* Adds a sentence unless it is there already. In a full list, the last says that there are more. */
PRINTF_LIKE(2) void warnings_add(struct warnings *warnings, const char *format, ...);
