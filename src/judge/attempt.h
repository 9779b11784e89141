/* Running the program on one input, and deciding how it did. */
#pragma once

#include "judge/judge.h"

struct attempt {
    struct judge *judge;
    struct span input; /* borrowed */
    struct buffer expected;
};

/* Works out the right output. */
void attempt_init(struct attempt *attempt, struct judge *judge, struct span input);
void attempt_finish(struct attempt *attempt);

/* The program is stopped when it has used `resources`, but judged by what it is allowed. A wrong
 * answer or a crash outranks a limit, even in the output of a run that was stopped. */
struct outcome attempt_run(const struct attempt *attempt, struct resources resources);

/* Makes the run that has just ended the judge's failure. */
void attempt_keep(const struct attempt *attempt, struct outcome outcome);

/* Enough for a run that went so to go the same way again, with a margin. */
struct resources resources_to_repeat(const struct judge *judge, const struct outcome *outcome);

PRINTF_LIKE(2) void report_progress(const struct judge *judge, const char *format, ...);
