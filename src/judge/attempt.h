/* Running the program on one input, and deciding how it did. */
#pragma once

#include "judge/state.h"

struct attempt {
    struct judge *judge;
    const struct cases *cases; /* borrowed */
    struct buffer input, expected;
};

/* Works out the input and the right output. */
void attempt_init(struct attempt *attempt, struct judge *judge, const struct cases *cases);
void attempt_finish(struct attempt *attempt);

/* The program is stopped when it has used `resources`, but judged by what it is allowed. A wrong
 * answer or a crash outranks a limit, even in the output of a run that was stopped. */
struct outcome attempt_run(const struct attempt *attempt, struct resources resources);

/* Makes the run that has just ended the judge's failure. */
void attempt_keep(const struct attempt *attempt, struct outcome outcome);

/* Diagnoses an output for these cases, and appends the detail to `detail` unless that is NULL. */
enum cause find_cause(const struct judge *judge, const struct cases *cases, struct span input,
                      struct span output, struct buffer *detail);

/* Enough for a run that went so to go the same way again, with a margin. */
struct resources resources_to_repeat(const struct judge *judge, const struct outcome *outcome);

PRINTF_LIKE(2) void report_progress(const struct judge *judge, const char *format, ...);
