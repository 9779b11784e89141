/* The report on a folder, for a person: a row for each file, printed as soon as it is known. */
#pragma once

#include "judge/state.h"

struct file_table {
    int width; /* of the first column */
    bool in_colour;
};

/* Call it for each file before anything is printed. */
void table_fit(struct file_table *table, const char *file);

void table_print_head(struct file_table *table, struct buffer *out);
void table_print_row(const struct file_table *table, const char *file, const struct judge *judge,
                     struct buffer *out);
void table_print_unjudged(const struct file_table *table, const char *file, const char *why,
                          struct buffer *out);
