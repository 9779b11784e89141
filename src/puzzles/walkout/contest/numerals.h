/* The ways in which a program can spoil a right number while it keeps or prints it. */
#pragma once

#include "base/buffer.h"

/* What a printed number says of the guess that it was kept in some type. */
enum evidence {
    EVIDENCE_AGAINST, /* it cannot have come out of that type */
    EVIDENCE_NONE,
    EVIDENCE_SUITS, /* it is wrong as an overflow would make it, but so would other faults */
    EVIDENCE_FILLS, /* it is wrong, but fills the type, and the answer is longer */
    EVIDENCE_EXACT, /* it is the answer, as that comes out of the type */
};

/* A type that is too narrow for a long answer. */
struct narrow_type {
    size_t bits;
    size_t digits; /* of the longest answer that it holds */
    enum evidence (*weigh)(const struct narrow_type *type, struct span answer, struct span printed);
    const char *name; /* with its article */
    const char *loss; /* what it makes of a longer answer, up to the words "N bits" */
};

/* Ends with one of no bits. */
extern const struct narrow_type narrow_types[];

/* Appends a decimal number in binary. It appends nothing if that is no decimal number, or surely
 * has more than `most_bits`. */
void decimal_to_binary(struct span decimal, size_t most_bits, struct buffer *out);
