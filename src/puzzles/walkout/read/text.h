#pragma once

#include "input/reader.h"

/* Reads the contest's file, one grid or a PBM image into a `struct cases` of
 * `struct walkout_case`. */
bool walkout_read_text(struct reader *reader, struct span text, void *cases);
