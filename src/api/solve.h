/* What solving has in common for every puzzle: options, batches, timing, and the reply's format. */
#pragma once

#include "api/call.h"

struct printer {
    void (*print)(const void *result, struct call *call); /* onto its reply */
    const char *between; /* separates results; NULL if the format cannot hold a batch */
    bool has_heading;    /* whether each result of a batch gets a heading with its number */
};

struct solver {
    const struct body_format *body; /* reads a `struct cases` */
    size_t case_size, result_size;
    /* Refuses cases that are too much for the options or the format; or NULL. */
    bool (*admit)(const struct cases *cases, struct call *call);
    void (*solve)(void *item, struct call *call, void *result);
    void (*finish)(void *result, struct memory *memory); /* frees one that is printed; or NULL */
    void (*add_json)(const void *result, cJSON *object);
    struct printer printers[FORMAT_COUNT]; /* for each other format that the operation offers */
};

/* Runs a solving operation. Its options are read into `defaults`, which each case then starts
 * as. */
bool solve_cases(struct call *call, const struct solver *solver, void *defaults);
