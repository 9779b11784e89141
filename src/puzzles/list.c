#include "puzzles/list.h"

/* A line for each descriptor. */
#define EACH_PUZZLE(DO)                                                                            \
    DO(walkout_puzzle)                                                                             \
    DO(cheerbob_puzzle)                                                                            \
    /* end */

#define DECLARE(descriptor) extern const struct puzzle descriptor;
#define POINT_AT(descriptor) &(descriptor),

EACH_PUZZLE(DECLARE)

const struct puzzle *const puzzles[] = {EACH_PUZZLE(POINT_AT) NULL};
const size_t puzzle_count = ARRAY_SIZE(puzzles) - 1;

const struct puzzle *puzzle_named(const char *name) {
    const struct puzzle *const *puzzle = puzzles;
    while (*puzzle && strcmp((*puzzle)->name, name) != 0) {
        puzzle++;
    }
    return *puzzle;
}
