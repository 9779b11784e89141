/* What solving has in common for every puzzle: options, batches, timing, and the reply's format. */
#pragma once

#include "api/call.h"

struct puzzle {
    const struct body_format *format; /* reads a `struct cases` */
    size_t case_size, result_size;
    bool (*solve)(void *item, bool with_grid, struct memory *memory, void *result);
    void (*add_json)(const void *result, cJSON *object);
    void (*print_text)(const void *result, struct buffer *out);
    const char *between_texts;
};

bool solve_cases(struct call *call, const struct puzzle *puzzle);
