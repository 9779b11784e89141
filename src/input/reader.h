/* What every step of reading a body shares. A step that fails returns false, having set the
 * problem. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "base/text.h"

struct input_settings {
    size_t max_body, max_cells, max_side, max_cases;
    bool avx2;            /* the CPU has it, and --simd allows it */
    bool on_command_line; /* which changes the advice in messages */
    bool never_fold;      /* lets tests compare results with and without a format's `fold` */
};

/* What stands around the cells of a printed array, once those have been made lines of text. */
struct printed_array {
    struct span prose;     /* its comments, and all before its first bracket */
    struct span first_row; /* as it was written, from its first cell to its bracket or quote */
};

struct reader {
    const struct input_settings *settings;
    struct memory *memory;
    struct problem *problem;
    struct warnings *warnings;
    const struct problem_kind *invalid; /* the code for content that makes no puzzle */
    size_t *gzip_layers;                /* that may still be undone, in the whole request */
    size_t body_length;                 /* after decoding */
    size_t cells;                       /* read so far, for --max-cells */
    const char *fault;                  /* where in the text the problem lies */
    const struct cJSON *root;
    struct buffer *folded; /* what the tokens in that document stand for */
    bool is_value;         /* of a parameter, a field or a JSON string, and so not a whole file */
    const struct printed_array *array; /* whose rows the text is; or NULL */
};

enum read_result {
    READ_DONE,
    READ_REFUSED,      /* for good: the problem is set */
    READ_UNRECOGNISED, /* another reader may try; the problem, if it is set, says why */
};

/* A text that is refused for what it says, and not for a limit, may be another reader's. */
static inline enum read_result read_result_of(const struct reader *reader, bool ok) {
    return ok                                         ? READ_DONE
           : reader->problem->kind == reader->invalid ? READ_UNRECOGNISED
                                                      : READ_REFUSED;
}

/* The puzzles of one request. */
struct cases {
    size_t item_size;
    void *defaults; /* what each item starts as: the query's and the batch's options */
    void *items;
    size_t count;
    bool batch; /* even one case or none can be a batch */
};

/* Refuses the content for a fault at `at`, which is NULL outside text. Returns false. */
PRINTF_LIKE(3) bool reader_fail(struct reader *reader, const char *at, const char *format, ...);

/* Whether curl -d, which strips line breaks, could be why the text has none. */
bool may_have_lost_line_breaks(const struct reader *reader, struct span text);

/* Allocates `count` copies of the defaults, if --max-cases allows. */
bool cases_init(struct cases *cases, struct reader *reader, size_t count);

static inline void *cases_at(const struct cases *cases, size_t index) {
    return (char *)cases->items + index * cases->item_size;
}

/* Sets the problem if `count` is past --max-cases. */
bool check_case_count(const struct input_settings *settings, struct problem *problem, size_t count);
