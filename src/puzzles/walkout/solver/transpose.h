#pragma once

#include <stddef.h>
#include <stdint.h>

/* One round of a block transposition. Take the words as the rows of a matrix and cut it into
 * squares of 2 * `half` rows: in each, the top right and bottom left quarters change places. `mask`
 * selects the left halves, which are `shift` bits wide.
 *
 *     A B      A C      Rounds with `half` = n/2, n/4, ... 1 transpose the whole.
 *     C D  ->  B D */
static inline void swap_quarters(uint64_t *words, size_t count, size_t half, unsigned shift,
                                 uint64_t mask) {
    for (size_t square = 0; square < count; square += 2 * half) {
        for (size_t i = square; i < square + half; i++) {
            uint64_t differing = (words[i] >> shift ^ words[i + half]) & mask;
            words[i] ^= differing << shift;
            words[i + half] ^= differing;
        }
    }
}

/* Byte j of word i changes places with byte i of word j. */
static inline void transpose_bytes(uint64_t words[static 8]) {
    swap_quarters(words, 8, 4, 32, UINT64_C(0x00000000ffffffff));
    swap_quarters(words, 8, 2, 16, UINT64_C(0x0000ffff0000ffff));
    swap_quarters(words, 8, 1, 8, UINT64_C(0x00ff00ff00ff00ff));
}

/* Transposes each square of 8x8 bits in `count` words where it stands. */
static inline void transpose_squares(uint64_t *words, size_t count) {
    swap_quarters(words, count, 4, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    swap_quarters(words, count, 2, 2, UINT64_C(0x3333333333333333));
    swap_quarters(words, count, 1, 1, UINT64_C(0x5555555555555555));
}

/* Bit j of word i changes places with bit i of word j. */
static inline void transpose_bits(uint64_t words[static 64]) {
    swap_quarters(words, 64, 32, 32, UINT64_C(0x00000000ffffffff));
    swap_quarters(words, 64, 16, 16, UINT64_C(0x0000ffff0000ffff));
    swap_quarters(words, 64, 8, 8, UINT64_C(0x00ff00ff00ff00ff));
    transpose_squares(words, 64);
}
