/* What programs put around their data: titles and comments above it, and pandas' header and index.
 */
#pragma once

#include "input/lines.h"
#include "input/reader.h"

struct table {
    struct span rest;
    size_t indexed_columns; /* as a pandas header lists them; 0 without one */
    char separator;         /* of that header */
    size_t next_index;
};

/* Passes over what stands above the data. Warns of titles. */
struct table table_open(struct reader *reader, struct span text);

/* If the table has an index, checks it and takes it off the start of the next line. */
bool table_strip_index(struct reader *reader, struct table *table, struct span *line);
