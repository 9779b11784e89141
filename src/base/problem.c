#include "base/problem.h"

#include <stdio.h>

const struct problem_kind problem_empty_body = {"empty_body", .status = 400};
const struct problem_kind problem_invalid_json = {"invalid_json", .status = 400};
const struct problem_kind problem_bad_request = {"bad_request", .status = 400};
const struct problem_kind problem_not_found = {"not_found", .status = 404};
const struct problem_kind problem_method_not_allowed = {"method_not_allowed", .status = 405};
const struct problem_kind problem_too_large = {"too_large", .status = 413};
const struct problem_kind problem_unsupported_media_type = {"unsupported_media_type",
                                                            .status = 415};
const struct problem_kind problem_internal = {"internal", .status = 500};
const struct problem_kind problem_shutting_down = {"shutting_down", .status = 503};
const struct problem_kind problem_queue_full = {"overloaded", 503, "queue_full"};
const struct problem_kind problem_memory_full = {"overloaded", 503, "memory_full"};

const struct problem_kind *const shared_problems[] = {
    &problem_empty_body,
    &problem_invalid_json,
    &problem_bad_request,
    &problem_not_found,
    &problem_method_not_allowed,
    &problem_too_large,
    &problem_unsupported_media_type,
    &problem_internal,
    &problem_shutting_down,
    &problem_queue_full,
    &problem_memory_full,
    NULL,
};

bool problem_set_v(struct problem *problem, const struct problem_kind *kind, const char *format,
                   va_list arguments) {
    *problem = (struct problem){.kind = kind};
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    return false;
}

bool problem_set(struct problem *problem, const struct problem_kind *kind, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set_v(problem, kind, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_over_limit(struct problem *problem, const char *what, size_t limit, const char *unit,
                        const char *flag) {
    int unit_length = (int)strlen(unit) - (limit == 1);
    return problem_set(problem, &problem_too_large, "%s is over the limit of %zu %.*s (%s).", what,
                       limit, unit_length, unit, flag);
}

bool problem_cancelled(struct problem *problem) {
    return problem_set(
        problem, &problem_shutting_down,
        "This server is shutting down. Send the request again, to reach another replica.");
}

bool problem_from_unwind(struct problem *problem, enum unwinding cause,
                         const struct budget *budget) {
    if (cause == UNWIND_CANCELLED) {
        return problem_cancelled(problem); /* any other client of a cancelled job has gone */
    }
    if (cause == UNWIND_QUEUE_FULL) {
        return problem_set(problem, &problem_queue_full,
                           "The job queue is full (--queue). Send the request again shortly.");
    }
    if (cause == UNWIND_MEMORY_FULL) {
        return problem_set(problem, &problem_memory_full,
                           "Other requests hold the memory that this one needs (--max-memory). "
                           "Send it again shortly.");
    }
    if (cause == UNWIND_TOO_LONG) {
        double seconds = (double)current_job->max_cpu / NS_PER_SECOND;
        return problem_set(problem, &problem_too_large,
                           "The CPU time that this request needs is over the limit of %.10g "
                           "second%s (--max-cpu).",
                           seconds, seconds == 1 ? "" : "s");
    }
    if (cause == UNWIND_TOO_LARGE && budget) {
        return problem_over_limit(problem, "The memory that this request needs", budget->limit,
                                  "bytes", "--max-memory");
    }
    return problem_set(problem, &problem_internal, "The system refused to allocate memory.");
}

void problem_locate(struct problem *problem, struct span text, const char *at) {
    size_t line = 1;
    size_t column = 1;
    for (const char *byte = text.start; byte < at; byte++) {
        checkpoint();
        if (*byte == '\n' || *byte == '\r') {
            line += !(*byte == '\n' && byte > text.start && byte[-1] == '\r');
            column = 1;
        } else {
            column += (*byte & 0xc0) != 0x80; /* a UTF-8 continuation is no new character */
        }
    }
    struct problem plain = *problem;
    problem_set(problem, plain.kind, "Line %zu, column %zu: %s", line, column, plain.detail);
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
    bool full = warnings->count == MAX_WARNINGS;
    warnings->count += !full;
    snprintf(warnings->list[warnings->count - 1], sizeof sentence, "%s",
             full ? "There are more warnings, which are not listed." : sentence);
}
