/* Grids that come as text: the contest's file, a table, or a PBM image. */
#pragma once

#include "input/reader.h"

/* Reads the contest's file, one grid or a PBM image into a `struct cases` of `struct
 * walkout_case`. */
bool walkout_read_text(struct reader *reader, struct span text, void *out);

/* The format's `read_raw`, for the same. */
enum read_result walkout_read_raw(struct reader *reader, struct span bytes, void *out);
