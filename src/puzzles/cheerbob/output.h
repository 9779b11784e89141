/* Bob's squares and games as replies show them. */
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "puzzles/cheerbob/solver/game.h"

/* [row, column], and an array of those. */
cJSON *square_to_json(unsigned square);
cJSON *squares_to_json(const struct squares *squares);

/* For sentences: "(1,2)", a list of those, and "the top row". */
struct phrase square_name(unsigned square);
struct phrase squares_name(const struct squares *squares);
const char *line_name(unsigned line);

/* X, O or a dot. */
char game_mark(const struct game *game, unsigned square);

/* A line of "row column" for each. */
void squares_print(const struct squares *squares, struct buffer *out);

/* Adds `bob`, `board` and `line`. */
void json_add_game(cJSON *object, const struct game *game);
