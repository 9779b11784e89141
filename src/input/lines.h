/* Text as lines, and a line as fields. */
#pragma once

#include "base/span.h"

static inline bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

bool has_line_break(struct span text);

/* Takes the next line that holds more than spaces and separators, without the spaces around it. */
bool lines_next(struct span *rest, struct span *line);

/* A line that came as a JSON string, without what stands around it. */
struct span line_of_string(const char *string);

struct fields {
    struct span rest;
    char separator; /* a comma, semicolon, tab or space; 0 if the line has none */
};

struct fields fields_of(struct span line);

/* Takes the next field, without its padding and quotes. A trailing separator starts no field. */
bool fields_next(struct fields *fields, struct span *field);

/* Takes a line's only `count` fields. Any number of separators may trail, as spreadsheets pad short
 * lines. Fails if there are more or fewer. */
bool fields_exactly(struct span line, size_t count, struct span *fields);

/* Reads a whole number with no leading zero. It may have a zero fraction and exponent:
 * 1.000e+00. */
bool field_to_number(struct span field, uint64_t *value);

/* The same, or 0 for False and 1 for True, in any letter case. */
bool field_to_value(struct span field, uint64_t *value);

/* "commas", "tabs" and so on, or "nothing". */
const char *separator_name(char separator);
