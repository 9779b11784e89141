/* Netpbm's bitmap format, plain (P1) and raw (P4). A black pixel is a 1. */
#pragma once

#include "puzzles/walkout/read/builder.h"

/* Whether `text` starts with the magic number for `kind`: '1' or '4'. */
bool is_pbm(struct span text, char kind);

/* Where the first raw image goes on after its "P4", or the end. A NUL follows `text`. */
const char *pbm_find_raw(struct span text);

/* Reads one image as one `struct walkout_case`, or several in a row as a batch. */
bool pbm_read(struct reader *reader, struct span text, struct cases *cases);
