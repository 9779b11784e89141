#include "puzzles/cheerbob/output.h"

static char row_digit(unsigned square) {
    return (char)('1' + square / 3);
}

static char col_digit(unsigned square) {
    return (char)('1' + square % 3);
}

static char *write_square(char *out, unsigned square) {
    return mempcpy(out, (char[]){'[', row_digit(square), ',', col_digit(square), ']'}, 5);
}

/* These are raw nodes, because cJSON prints a number by way of sprintf and sscanf. */
cJSON *square_to_json(unsigned square) {
    char text[sizeof "[1,1]"] = "";
    write_square(text, square);
    return cJSON_CreateRaw(text);
}

cJSON *squares_to_json(const struct squares *squares) {
    char text[SQUARES * sizeof "[1,1]" + sizeof "[]"] = "[";
    char *end = text + 1;
    for (size_t i = 0; i < squares->count; i++) {
        if (i > 0) {
            *end++ = ',';
        }
        end = write_square(end, squares->at[i]);
    }
    *end = ']';
    return cJSON_CreateRaw(text);
}

struct phrase square_name(unsigned square) {
    return (struct phrase){{'(', row_digit(square), ',', col_digit(square), ')'}};
}

struct phrase squares_name(const struct squares *squares) {
    struct phrase list = {""};
    for (size_t i = 0; i < squares->count; i++) {
        phrase_add(&list, square_name(squares->at[i]).text, false, "");
    }
    return list;
}

const char *line_name(unsigned line) {
    static const char *const names[LINES] = {
        "the top row",       "the middle row",   "the bottom row",       "the left column",
        "the middle column", "the right column", "the falling diagonal", "the rising diagonal",
    };
    size_t index = 0;
    while (index + 1 < LINES && line_squares(index) != line) {
        index++;
    }
    return names[index];
}

char game_mark(const struct game *game, unsigned square) {
    return ".XO"[(game->bob >> square & 1) + 2 * (game->you >> square & 1)];
}

void squares_print(const struct squares *squares, struct buffer *out) {
    for (size_t i = 0; i < squares->count; i++) {
        unsigned square = squares->at[i];
        buffer_append(out, (char[]){row_digit(square), ' ', col_digit(square), '\n'}, 4);
    }
}

static cJSON *board_to_json(const struct game *game) {
    cJSON *board = cJSON_CreateArray();
    for (unsigned row = 0; row < 3; row++) {
        char marks[] = "...";
        for (unsigned col = 0; col < 3; col++) {
            marks[col] = game_mark(game, 3 * row + col);
        }
        cJSON_AddItemToArray(board, cJSON_CreateString(marks));
    }
    return board;
}

static cJSON *line_to_json(unsigned line) {
    struct squares squares = {0};
    for (uint8_t square = 0; square < SQUARES; square++) {
        if (line >> square & 1) {
            squares.at[squares.count++] = square;
        }
    }
    return squares.count > 0 ? squares_to_json(&squares) : cJSON_CreateNull();
}

void json_add_game(cJSON *object, const struct game *game) {
    json_add(object, "bob", squares_to_json(&game->bob_moves));
    json_add(object, "board", board_to_json(game));
    /* The first line ends the game, so only one player has any. */
    json_add(object, "line", line_to_json(line_within(game->bob) | line_within(game->you)));
}
