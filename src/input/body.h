/* From the bytes of a request to what its route asks for. They go one way:
 *
 *     decode  ->  read as they are  ->  tidy  ->  JSON  ->  text  ->  printed array
 *
 * Each reader reads the body, refuses it, or does not recognise it. No reader changes the bytes, so
 * the next one sees them as they were. */
#pragma once

#include "input/json_parse.h"
#include "input/reader.h"

struct body_format {
    const struct problem_kind *invalid;
    const char *example;              /* of a right body, for error messages */
    const char *field_example;        /* the same as a form, with no quotes; or NULL */
    const char *line_name;            /* what a line of its text is, such as "row"; or NULL */
    const struct json_layout *layout; /* or NULL */
    bool (*read_json)(struct reader *reader, const cJSON *root, void *out);
    bool (*read_text)(struct reader *reader, struct span text, void *out); /* NULL: JSON only */

    /* Sees the bytes before they are tidied. It refuses files of other kinds, and reads a text that
     * is already clean, which saves a pass over a large one. NULL if there is none. */
    enum read_result (*read_raw)(struct reader *reader, struct span bytes, void *out);
    /* Where binary data starts, or the end. Tidying stops there. NULL if there can be none. */
    const char *(*find_binary)(struct span bytes);
};

/* Fills `out` with data that lives in the reader's memory. Frees `body` as early as it can. */
bool body_read(struct reader *reader, struct buffer *body, const struct body_format *format,
               void *out);
