/* What the diagnosis of an output knows, and what it needs from a puzzle. */
#pragma once

#include "api/call.h"
#include "diagnosis/pairing.h"

/* The causes that more than one module names. */
#define LABELS "labels"
#define LINE_BREAKS "line_breaks"
#define STOPPED_EARLY "stopped_early"
#define WRONG_ANSWER "wrong_answer"

struct diagnosis {
    bool right;           /* as the judge decides it */
    const char *cause;    /* a stable name, from docs/api.md; NULL if there is nothing to say */
    size_t blamed;        /* the case, from 1; 0 if none is to blame */
    struct buffer detail; /* sentences for a person */
};

struct exam {
    const struct examiner *examiner;
    struct memory *memory;
    struct span output;
    size_t echoed; /* its bytes up to the end of a copy of the input, as a terminal makes */
    struct cases cases;
    struct buffer key;      /* the right output */
    struct answers right;   /* within that */
    struct pairing pairing; /* in the layout that fits the output best */
    struct diagnosis diagnosis;
};

struct examiner {
    const char *example; /* of a request */
    size_t width;        /* the numbers on each line of the output */
    const char *unit;    /* what a line is for, as "case" or "move" */
    /* If the output is for one case, the most lines that it can have; 0 if each case has a line. */
    size_t most_lines;

    /* Reads the call's body as an input, and fills the exam's `cases` and `key`. */
    bool (*solve)(struct call *call, struct exam *exam);

    /* Is called if the answers differ from the right ones in more than their layout. It sets the
     * cause, says it, and returns whether it has also accounted for their number. */
    bool (*examine)(struct exam *exam);

    /* Adds the members that show the blamed case. */
    void (*add_json)(const struct exam *exam, cJSON *object);
};

/* Adds a sentence to the detail. */
PRINTF_LIKE(2) void exam_say(struct exam *exam, const char *format, ...);

/* Adds a text that need not end in a NUL. */
void exam_add_text(const struct exam *exam, cJSON *object, const char *name, struct span text);
