/* The ways in which a program can spoil a right number while it keeps or prints it. */
#pragma once

#include "base/buffer.h"

/* A type that is too narrow for a long answer. */
struct narrow_type {
    size_t bits;
    bool rounds;      /* it is floating point, and keeps the high bits and not the low */
    const char *name; /* with its article */
};

/* Ends with one of no bits. */
extern const struct narrow_type narrow_types[];

/* Whether `printed` is the binary number `answer` as it comes out of that type. */
bool comes_out_as(const struct narrow_type *type, struct span answer, struct span printed);

/* Appends a decimal number in binary. It appends nothing if that is no decimal number, or surely
 * has more than `most_bits`. */
void decimal_to_binary(struct span decimal, size_t most_bits, struct buffer *out);
