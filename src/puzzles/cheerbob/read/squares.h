/* Squares of Bob's board as people write them, and lists of all nine. */
#pragma once

#include "input/json_items.h"
#include "input/json_scan.h"
#include "puzzles/cheerbob/solver/game.h"

extern const struct problem_kind problem_invalid_preferences;

/* Folds a square such as [1, 2], which saves cJSON two of its three nodes. */
json_fold_function fold_square;

/* Reads [1, 2], {"row": 1, "col": 2} or "1 2". */
bool square_read_json(struct reader *reader, const cJSON *item, unsigned *square);

/* Each reads a list that holds every square once: an array of squares, a board of ranks, or
 * lines. */
bool preferences_read_json(struct reader *reader, const cJSON *array, struct squares *list);
bool preferences_read_ranks(struct reader *reader, const cJSON *board, struct squares *list);
bool preferences_read_text(struct reader *reader, struct span text, struct squares *list);
