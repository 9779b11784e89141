/* What a list exercises in a program: facts about its best game and the games that nearly beat it.
 * A fault that shows on few lists nearly always shows on all that share some rare trait. */
#pragma once

#include "puzzles/cheerbob/solver/game.h"

enum trait_kind {
    TRAIT_OWN_LINE,    /* a better game is barred by this line of yours, made at this move */
    TRAIT_BOBS_LINE,   /* the lines that he wins with */
    TRAIT_TIE,         /* another rule for ties gives another game, from this move on */
    TRAIT_FIRST_FOUND, /* a search that stops at its first win finds one of this length */
    TRAIT_RANKS_TAKEN, /* which places on his list Bob gets */
    TRAIT_MOVE,        /* this move takes this square */
    TRAIT_BLOCKS,      /* which of your moves take the square that he would take next */
    TRAIT_KINDS,
};

/* A trait is a number below TRAIT_LIMIT: its kind, the answer's length, and a value. */
#define TRAIT_VALUES 512
#define TRAIT_LIMIT (TRAIT_KINDS * 3 * TRAIT_VALUES)

struct traits {
    struct squares list;
    uint8_t length; /* of the answer */
    uint8_t count;
    uint16_t at[30];
};

struct traits traits_of(const struct squares *list);

static inline enum trait_kind trait_kind(unsigned trait) {
    return trait / (3 * TRAIT_VALUES);
}
