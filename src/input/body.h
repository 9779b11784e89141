/* From the bytes of a request to what its route asks for: decode, then read as JSON or as text. */
#pragma once

#include "input/json_parse.h"

struct body_format {
    const struct problem_kind *invalid;
    const char *example;      /* of a right body, for error messages */
    json_fold_function *fold; /* or NULL */
    bool (*read_json)(struct reader *reader, const cJSON *root, void *out);
    bool (*read_text)(struct reader *reader, struct span text, void *out); /* NULL: JSON only */
};

/* Fills `out` with data that lives in the reader's memory. Frees `body` as early as it can. */
bool body_read(struct reader *reader, struct buffer *body, const struct body_format *format,
               void *out);
