/* Cheer Up Bob's contest, and the parts that it is made of. */
#pragma once

#include "contest/contest.h"
#include "puzzles/cheerbob/read/bodies.h"

/* An input is one case. */
static inline struct squares *list_of(const struct cases *cases) {
    return &((struct cheerbob_case *)cases->items)->list;
}

/* mistakes.c: what the usual ones would have printed. */
void cheerbob_find_mistake(struct diagnosis *diagnosis);
void cheerbob_add_game(const struct diagnosis *diagnosis, cJSON *object);
