/* Reading single cells. */
#pragma once

#include "base/span.h"
#include "input/lines.h"

/* What a cell is, in text and in JSON alike: 0 or 1 as a number, or false or true. `text` has no
 * quotes or padding. */
static inline bool cell_read(struct span text, bool *digit) {
    uint64_t value = span_length(text) == 1 ? (uint8_t)*text.start ^ (uint64_t)'0' : 2;
    if (value > 1 && (!field_to_value(text, &value) || value > 1)) {
        return false;
    }
    *digit = value;
    return true;
}

/* A spelling is the exact bytes with which a row writes a 0 or a 1, such as "0," or "True;". Once
 * both are known, the reader matches cells by comparing words, and no longer parses them. */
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

/* Takes up to `max` cells of a known spelling, 64 at most, and returns how many. The first goes to
 * the lowest of `bits`. It may leave a few at the end of `rest`. */
size_t spellings_match(const struct spellings *spellings, struct span *rest, uint64_t *bits,
                       size_t max);
