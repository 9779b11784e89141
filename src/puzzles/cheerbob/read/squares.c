#include "puzzles/cheerbob/read/squares.h"

#include "input/table.h"
#include "input/tidy.h"
#include "puzzles/cheerbob/read/order.h"

const struct problem_kind problem_invalid_preferences = {"invalid_preferences", .status = 422};

static bool is_coordinate(uint64_t value) {
    return value >= 1 && value <= 3;
}

static unsigned square_at(uint64_t row, uint64_t col) {
    return (unsigned)(3 * (row - 1) + col - 1);
}

static bool bad_coordinate(struct reader *reader, const char *at, const char *found, bool is_zero) {
    return reader_fail(reader, at, "Found %s, but a row or a column is 1, 2 or 3.%s",
                       *found ? found : "nothing",
                       is_zero ? " Squares count from 1, not from 0." : "");
}

/* Reads "1 2", "1,2" or "(1, 2)", and tells what stood between the numbers. */
static bool square_read_text(struct reader *reader, struct span line, unsigned *square,
                             char *separator) {
    struct span inner = span_trim_end(line, " \t,;");
    if (span_length(inner) > 2 && *inner.start == '(' && inner.end[-1] == ')') {
        inner = span_trim((struct span){inner.start + 1, inner.end - 1}, " ");
    }
    struct span fields[2];
    if (!fields_exactly(inner, 2, fields)) {
        return reader_fail(reader, line.start,
                           "Found \"%s\", but a square is a row and a column, such as \"1 2\".",
                           excerpt(line).text);
    }
    uint64_t place[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        bool is_number = field_to_number(fields[i], &place[i]);
        if (!is_coordinate(place[i])) {
            return bad_coordinate(reader, fields[i].start, excerpt(fields[i]).text,
                                  is_number && place[i] == 0);
        }
    }
    *square = square_at(place[0], place[1]);
    *separator = fields_of(inner).separator;
    return true;
}

static bool read_pair(struct reader *reader, const cJSON *const *pair, unsigned *square) {
    size_t place[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        bool is_number = json_to_count(pair[i], &place[i]);
        if (!is_coordinate(place[i])) {
            bad_coordinate(reader, NULL, json_describe(pair[i]).text, is_number && place[i] == 0);
            return json_locate_problem(reader, pair[i]);
        }
    }
    *square = square_at(place[0], place[1]);
    return true;
}

/* Another member, such as a rank, may say something about the list that would be lost. */
static bool read_object(struct reader *reader, const cJSON *object, unsigned *square) {
    static const char *const names[] = {"row", "col|column"};
    size_t warnings = reader->warnings->count;
    const cJSON *pair[2];
    if (!json_members(reader, object, names, 2, pair)) {
        return false;
    }
    if (!pair[0] || !pair[1]) {
        return json_fail_missing(reader, object, pair[0] ? "col" : "row",
                                 "{\"row\": 1, \"col\": 2}");
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        checkpoint();
        if (member != pair[0] && member != pair[1] && !cJSON_IsNull(member)) {
            reader->warnings->count = warnings;
            return json_fail(
                reader, object,
                "A square has only a row and a column, but this has \"%s\" too. Remove "
                "that. A list has its squares in order, best first; a board of ranks "
                "goes in {\"ranks\": ...}.",
                excerpt(span_of(member->string)).text);
        }
    }
    return read_pair(reader, pair, square);
}

/* The token is the square's number as a digit. */
bool fold_square(struct reader *reader, struct fold *fold) {
    (void)reader;
    struct span rest = fold->rest;
    uint64_t place[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        if (*rest.start++ != "[,"[i]) {
            return false;
        }
        rest = span_skip(rest, " \t\r\n");
        place[i] = (uint64_t)(*rest.start - '0');
        if (!is_coordinate(place[i])) {
            return false;
        }
        rest = span_skip((struct span){rest.start + 1, rest.end}, " \t\r\n");
    }
    fold->end = rest.start + 1;
    fold->cells = 2;
    fold->token[0] = (char)('0' + square_at(place[0], place[1]));
    fold->token_length = 1;
    return *rest.start == ']';
}

bool square_read_json(struct reader *reader, const cJSON *item, unsigned *square) {
    const char *token = json_folded(item);
    if (token) {
        *square = (unsigned)(*token - '0');
        return true;
    }
    if (cJSON_IsString(item)) {
        char separator;
        struct span line = line_of_string(item->valuestring);
        return square_read_text(reader, line, square, &separator) ||
               json_locate_problem(reader, item);
    }
    if (cJSON_IsObject(item)) {
        return read_object(reader, item, square);
    }
    if (!cJSON_IsArray(item)) {
        return json_fail(reader, item, "Found %s, but a square is [row, column].%s",
                         json_describe(item).text,
                         cJSON_IsNumber(item) && reader->invalid == &problem_invalid_preferences
                             ? " A flat array of numbers could be an order or ranks: send nine "
                               "squares, or \"ranks\" as three rows."
                             : "");
    }
    int count = cJSON_GetArraySize(item);
    if (count != 2) {
        return json_fail(reader, item, "Found %d value%s, but a square is [row, column].%s", count,
                         plural((size_t)count),
                         count == 3 ? " A board of ranks goes in {\"ranks\": ...}." : "");
    }
    return read_pair(reader, (const cJSON *[]){item->child, item->child->next}, square);
}

static bool list_add(struct reader *reader, const char *at, struct squares *list, unsigned square) {
    if (list->count == SQUARES) {
        return reader_fail(reader, at, "This is a tenth square, but Bob's list has nine.");
    }
    const uint8_t *earlier = memchr(list->at, (int)square, list->count);
    if (earlier) {
        return reader_fail(reader, at,
                           "Square [%u, %u] is already number %td on the list. Each of the nine "
                           "comes once.",
                           square / 3 + 1, square % 3 + 1, earlier - list->at + 1);
    }
    list->at[list->count++] = (uint8_t)square;
    return true;
}

static bool list_is_whole(struct reader *reader, const char *at, const struct squares *list) {
    unsigned missing = 0;
    while (memchr(list->at, (int)missing, list->count)) {
        missing++;
    }
    return missing == SQUARES ||
           reader_fail(reader, at,
                       "The list has %zu square%s, but needs all nine: [%u, %u] is missing.",
                       list->count, plural(list->count), missing / 3 + 1, missing % 3 + 1);
}

bool preferences_read_json(struct reader *reader, const cJSON *array, struct squares *list) {
    if (cJSON_IsString(array)) {
        break_at_slashes(array->valuestring, strlen(array->valuestring));
        return preferences_read_text(reader, span_of(array->valuestring), list) ||
               json_locate_problem(reader, array);
    }
    if (!cJSON_IsArray(array)) {
        return json_fail(reader, array, "Found %s, but preferences are an array of nine squares.",
                         json_describe(array).text);
    }
    *list = (struct squares){0};
    for (const cJSON *item = array->child; item; item = item->next) {
        unsigned square = 0;
        if (!square_read_json(reader, item, &square) || !list_add(reader, NULL, list, square)) {
            return json_locate_problem(reader, item);
        }
    }
    return list_is_whole(reader, NULL, list) || json_locate_problem(reader, array);
}

static bool is_three(struct reader *reader, const cJSON *item) {
    return (cJSON_IsArray(item) && cJSON_GetArraySize(item) == 3) ||
           json_fail(reader, item,
                     "Ranks are three rows of three numbers, such as [[4,1,9], [8,5,6], [3,7,2]].");
}

bool preferences_read_ranks(struct reader *reader, const cJSON *board, struct squares *list) {
    if (!is_three(reader, board)) {
        return false;
    }
    *list = (struct squares){0};
    unsigned seen = 0;
    for (const cJSON *row = board->child; row; row = row->next) {
        if (!is_three(reader, row)) {
            return false;
        }
        for (const cJSON *cell = row->child; cell; cell = cell->next) {
            size_t rank = 0;
            if (!json_to_count(cell, &rank) || rank < 1 || rank > SQUARES) {
                return json_fail(reader, cell, "Found %s, but ranks count from 1 to 9.",
                                 json_describe(cell).text);
            }
            if (seen >> rank & 1) {
                return json_fail(reader, cell,
                                 "Rank %zu is given twice, but each rank must appear once.", rank);
            }
            seen |= 1U << rank;
            list->at[rank - 1] = (uint8_t)list->count++;
        }
    }
    return true;
}

/* Lists as text */

#define LIST_CELLS ((struct cell_rules){1, 3, "input|preferences", .width = 2})

/* What stands within one pair of parentheses around all of the text; or else all of it. */
static struct span without_parentheses(struct span text) {
    text = span_trim(text, WHITE_SPACE);
    bool is_enclosed = span_length(text) > 2 && *text.start == '(' && text.end[-1] == ')';
    return is_enclosed ? span_trim((struct span){text.start + 1, text.end - 1}, WHITE_SPACE) : text;
}

/* Such as "1 2, 3 3 / 3 1", where commas or slashes stand between squares as line breaks do. */
static bool is_listed(struct span text) {
    return span_length(text) > 3 && is_digit(text.start[0]) && text.start[1] == ' ' &&
           is_digit(text.start[2]) &&
           is_one_of(*span_skip((struct span){text.start + 3, text.end}, " ").start, ",/");
}

static bool read_listed(struct reader *reader, struct span rest, struct squares *list) {
    for (struct span entry; !span_is_empty(entry = span_take_word(&rest, ",/\r\n"));) {
        unsigned square = 0;
        char separator = 0;
        entry = span_trim(entry, WHITE_SPACE);
        if (!span_is_empty(entry) && (!square_read_text(reader, entry, &square, &separator) ||
                                      !list_add(reader, entry.start, list, square))) {
            return false;
        }
    }
    return list_is_whole(reader, rest.end, list);
}

/* The places of eighteen digits, with nothing but white space between them. */
struct digits {
    const char *at[2 * SQUARES];
};

static bool find_digits(struct span text, struct digits *digits) {
    for (size_t i = 0; i < ARRAY_SIZE(digits->at); i++) {
        struct span word = span_take_word(&text, WHITE_SPACE);
        if (span_length(word) != 1 || !is_digit(*word.start)) {
            return false;
        }
        digits->at[i] = word.start;
    }
    return span_is_empty(span_skip(text, WHITE_SPACE));
}

/* Whether the digits are two lines of nine, which also make a list as all rows and all columns. */
static bool could_be_transposed(const struct digits *digits) {
    const char *const *rows = digits->at;
    const char *const *cols = digits->at + SQUARES;
    unsigned squares = 0;
    for (size_t i = 0; i < SQUARES; i++) {
        squares |= 1U << square_at((uint64_t)(*rows[i] - '0'), (uint64_t)(*cols[i] - '0'));
    }
    return squares == 0777 && !has_line_break((struct span){rows[0], rows[SQUARES - 1]}) &&
           has_line_break((struct span){rows[SQUARES - 1], cols[0]}) &&
           !has_line_break((struct span){cols[0], cols[SQUARES - 1]});
}

/* As scanf reads the contest's input, wherever its lines end. */
static bool read_digits(struct reader *reader, const struct digits *digits, struct squares *list) {
    uint64_t place[2] = {0, 0};
    for (size_t i = 0; i < ARRAY_SIZE(digits->at); i++) {
        const char *at = digits->at[i];
        place[i % 2] = (uint64_t)(*at - '0');
        if (!is_coordinate(place[i % 2])) {
            return bad_coordinate(reader, at, (char[]){*at, '\0'}, *at == '0');
        }
        if (i % 2 == 1 &&
            !list_add(reader, digits->at[i - 1], list, square_at(place[0], place[1]))) {
            return false;
        }
    }
    return !could_be_transposed(digits) ||
           reader_fail(reader, digits->at[0],
                       "These two lines could be nine squares in turn, or all rows and then all "
                       "columns. Put each square on a line of its own.");
}

static bool read_lines(struct reader *reader, struct table *table, struct squares *list) {
    const char *end = table->rest.end;
    char above = 0;
    for (struct span line; lines_next(&table->rest, &line);) {
        unsigned square = 0;
        char separator = 0;
        if (!table_strip(reader, table, &line) ||
            !square_read_text(reader, line, &square, &separator) ||
            !list_add(reader, line.start, list, square)) {
            return false;
        }
        if (above && separator != above) {
            return reader_fail(reader, line.start,
                               "This line has %s, but the lines above have %s. Mixed separators "
                               "are ambiguous; use one kind.",
                               separator_name(separator), separator_name(above));
        }
        above = separator;
    }
    return list_is_whole(reader, end, list);
}

/* Where the squares start, if some were taken for a heading; or NULL. That is so if there is
 * nothing below it. And a first square with a 0 in it looks like the header that pandas writes, but
 * has only eight below. */
static const char *find_mistaken_heading(const struct table *table, struct span text) {
    size_t below = 0;
    for (struct span rest = table->rest, line; below < SQUARES && lines_next(&rest, &line);) {
        below++;
    }
    bool is_square = !span_is_empty(table->header) && is_digit(*table->header.start);
    return below == 0 ? text.start : below == SQUARES - 1 && is_square ? table->header.start : NULL;
}

static bool read_table(struct reader *reader, struct span text, struct squares *list) {
    size_t warnings = reader->warnings->count;
    struct table table;
    if (!table_open(reader, text, LIST_CELLS, &table)) {
        return false;
    }
    const char *start = find_mistaken_heading(&table, text);
    if (start) {
        reader->warnings->count = warnings;
        table = (struct table){.rest = {start, text.end}};
    }
    bool column_first = false;
    struct digits digits;
    bool is_spread = !reader->array && find_digits(table.rest, &digits);
    if (!order_read(reader, &table, &column_first) ||
        !(is_spread ? read_digits(reader, &digits, list) : read_lines(reader, &table, list))) {
        return false;
    }
    for (size_t i = 0; column_first && i < SQUARES; i++) {
        list->at[i] = (uint8_t)(list->at[i] % 3 * 3 + list->at[i] / 3);
    }
    return true;
}

bool preferences_read_text(struct reader *reader, struct span text, struct squares *list) {
    *list = (struct squares){0};
    struct digits digits;
    if (is_listed(without_parentheses(text))) {
        return read_listed(reader, without_parentheses(text), list);
    }
    if (!reader->array && find_digits(text, &digits)) {
        return read_digits(reader, &digits, list);
    }
    if (may_have_lost_line_breaks(reader, text)) {
        return reader_fail(reader, text.start,
                           "The text has no line breaks to say where its squares end. If curl -d "
                           "stripped them, send the file as --data-binary @file. Or separate the "
                           "squares with /, as in 1,2/3,3/...");
    }
    return read_table(reader, text, list);
}
