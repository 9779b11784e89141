/* The corner of a level where its digits are written, and how hard that is to play.
 *
 * Diagonals are counted back from the exit here, and each is a word. Bit i is the cell that is i
 * rows above the bottom, so a step right keeps a cell's bit and a step down lowers it by one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LONGEST_ENDING 24
#define CERTAIN 1000000 /* a chance is in millionths */

struct ending {
    size_t steps; /* from its first diagonal to the exit */
    uint32_t zeros[LONGEST_ENDING + 1];
    uint32_t gates;   /* the cells of the first diagonal that leading zeros can step on */
    uint32_t winding; /* those of them that only a walk that turns back gets to */
    bool is_whole;    /* then the only gate is the start, and that is a 1 */
};

/* The cells where the digits may begin: the farthest zeros, or else the start. */
static inline uint32_t ending_tips(const struct ending *ending) {
    return ending->is_whole ? ending->gates : ending->gates & ending->zeros[ending->steps];
}

/* The cells one step right or down from `cells` of that diagonal. */
static inline uint32_t ending_step(uint32_t cells, size_t diagonal) {
    return (cells | cells >> 1) & ((UINT32_C(1) << diagonal) - 1);
}

struct rating {
    /* That the simple player writes the answer, rounded down. It begins on a random tip, and steps
     * onto a 0 where it can, with ties at random. */
    uint32_t chance;
    uint32_t right_tips; /* those from which the answer can be written */
    size_t ones;         /* of the answer, after the first diagonal */
    size_t choices;      /* diagonals on which a best walk can be left */
    size_t longest_tie;  /* diagonals for which a wrong walk looks as good as a best one */
};

/* There must be a tip. */
struct rating ending_rate(const struct ending *ending);
