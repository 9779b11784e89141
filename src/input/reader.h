/* What every step of reading a body shares. A step that fails returns false, having either set the
 * problem or run out of memory. */
#pragma once

#include "base/problem.h"
#include "base/text.h"
#include "walkout/pack.h"

struct input_settings {
    size_t max_body, max_cells, max_side, max_cases;
    pack_function *pack;
    bool never_fold; /* lets tests compare results with and without json_fold.h */
};

struct reader {
    const struct input_settings *settings;
    struct memory *memory;
    struct problem *problem;
    struct warnings *warnings;
    bool with_path;            /* for the cases that do not say */
    enum problem_code invalid; /* the code for content that makes no puzzle */
    size_t body_length;        /* after decoding */
    size_t cells;              /* in the grids read so far */
    const char *fault;         /* where in the text the problem lies */
    const struct cJSON *root;
};

/* The puzzles of one request. */
struct cases {
    void *items;
    size_t count;
    bool batch; /* even one case or none can be a batch */
};

/* Refuses the content for a fault at `at`, which is NULL outside text. Returns false. */
PRINTF_LIKE(3) bool reader_fail(struct reader *reader, const char *at, const char *format, ...);

/* Allocates `count` items, zeroed, if --max-cases allows. */
bool cases_init(struct cases *cases, struct reader *reader, size_t count, size_t item_size);

/* Each sets the problem if a limit is passed. `cells` are those of the request's other grids. */
bool check_case_count(const struct input_settings *settings, struct problem *problem, size_t count);
bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells);
