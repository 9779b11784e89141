/* A program writes every 0 of a row the same way, and every 1: "0,", "True;", "1.000e+00 ". A
 * reader works out the first of each with care. From there on, comparing bytes is enough. */
#pragma once

#include "base/span.h"

#define SPELLING_WORDS 6

struct spelling {
    size_t length; /* 0 until it is learnt */
    uint64_t words[SPELLING_WORDS], masks[SPELLING_WORDS];
};

struct spellings {
    struct spelling zero, one;
};

static inline void spellings_init(struct spellings *spellings) {
    spellings->zero.length = spellings->one.length = 0;
}

/* `cell` runs up to and with the separator that ends it, and the text goes on to `end`. A very long
 * cell is ignored, and so is one near the end. */
void spellings_learn(struct spellings *spellings, bool digit, struct span cell, const char *end);

/* Takes up to `most` cells of a known spelling, writes their digits, and returns how many. It may
 * leave a few at the end of `rest`. */
size_t spellings_take(const struct spellings *spellings, struct span *rest, char *digits,
                      size_t most);
