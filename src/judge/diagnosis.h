#pragma once

#include "judge/judge.h"

/* Whether two outputs are the same but for white space. */
bool same_words(struct span a, struct span b);

/* Writes the failure's diagnosis. It may run the program again. */
void diagnose_failure(struct judge *judge);

/* "64 MB" or "1.5 MB", and "1 s" or "0.25 s". A megabyte is 2^20 bytes, as in contests. */
struct phrase in_megabytes(size_t bytes);
struct phrase in_seconds(int64_t ns);
