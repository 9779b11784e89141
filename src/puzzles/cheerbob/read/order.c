#include "puzzles/cheerbob/read/order.h"

#define AROUND_NAMES " \t,;\"'()[]"

enum order {
    ORDER_UNSAID,
    ORDER_ROW_FIRST,
    ORDER_COLUMN_FIRST,
};

/* The order that a line gives if it is two names and nothing else, but for that of an index. */
static enum order order_in_header(struct span line, bool has_index) {
    struct span rest = span_skip(line, "#/% ");
    struct span names[4];
    size_t count = 0;
    while (count < ARRAY_SIZE(names) &&
           !span_is_empty(names[count] = span_take_word(&rest, AROUND_NAMES))) {
        count++;
    }
    if (count != 2 && !(count == 3 && has_index)) {
        return ORDER_UNSAID;
    }
    for (size_t row = 0; row < 2; row++) {
        if (span_is_among(names[count - 2 + row], "row|r", NULL) &&
            span_is_among(names[count - 1 - row], "col|column|c", NULL)) {
            return row == 0 ? ORDER_ROW_FIRST : ORDER_COLUMN_FIRST;
        }
    }
    return ORDER_UNSAID;
}

/* Takes the next run of letters. A capital after a small letter starts a word, as in colIndex. */
static struct span take_letters(struct span *rest) {
    while (!span_is_empty(*rest) && !is_letter(*rest->start)) {
        checkpoint();
        rest->start++;
    }
    const char *start = rest->start;
    while (!span_is_empty(*rest) && is_letter(*rest->start) &&
           !(rest->start > start && rest->start[-1] >= 'a' && *rest->start <= 'Z')) {
        checkpoint();
        rest->start++;
    }
    return (struct span){start, rest->start};
}

enum word {
    WORD_OTHER,
    WORD_FILLER, /* as in "row index and column index" */
    WORD_ROW,
    WORD_COLUMN,
};

/* "2 columns" and "columns:" speak of the file's columns, and "bob.c" of none. */
static enum word kind_of(struct span word, struct span line) {
    struct span before = span_trim_end((struct span){line.start, word.start}, " ");
    char previous = (char)(span_is_empty(before) ? ' ' : before.end[-1]);
    if (span_is_among(word, "cols|columns", NULL) &&
        (is_digit(previous) || span_starts_with((struct span){word.end, line.end}, ":"))) {
        return WORD_OTHER;
    }
    if (span_starts_with_nocase(word, "col") || span_is_among(word, "j|transposed|swapped", NULL) ||
        (span_equals_nocase(word, "c") && previous != '.')) {
        return WORD_COLUMN;
    }
    if (span_starts_with_nocase(word, "row") || span_is_among(word, "r|i", NULL)) {
        return WORD_ROW;
    }
    return span_is_among(word, "and|then|first|index|idx|id|number|num|no", NULL) ? WORD_FILLER
                                                                                  : WORD_OTHER;
}

/* Such as x, xpos, px or xy. */
static bool names_axis(struct span word, const char *axis) {
    struct span second = {word.start + 1, word.end};
    return (span_starts_with_nocase(word, axis) || span_is_among(second, axis, NULL)) &&
           !span_is_among(word, "you|your|yours|yes|yet|by|my", NULL);
}

/* It may if it names x and y, on which programs differ. It may too if it names the column, unless
 * the row comes directly before that, and not directly after it. */
static bool may_put_column_first(struct span line) {
    bool has_x = false;
    bool has_y = false;
    enum word last = WORD_OTHER;
    for (struct span rest = line, word; !span_is_empty(word = take_letters(&rest));) {
        enum word kind = kind_of(word, line);
        has_x |= names_axis(word, "x");
        has_y |= names_axis(word, "y");
        if ((kind == WORD_COLUMN && last != WORD_ROW) ||
            (kind == WORD_ROW && last == WORD_COLUMN)) {
            return true;
        }
        last = kind == WORD_FILLER ? last : kind;
    }
    return has_x && has_y;
}

bool order_read(struct reader *reader, const struct table *table, bool *column_first) {
    struct span above[] = {table->prose, table->header};
    enum order order = ORDER_UNSAID;
    for (size_t i = 0; i < ARRAY_SIZE(above); i++) {
        for (struct span line; lines_next(&above[i], &line);) {
            enum order said = order_in_header(line, table->index != INDEX_NONE);
            if (said ? order && order != said : may_put_column_first(line)) {
                return reader_fail(reader, line.start,
                                   "\"%s\" leaves it open whether the row or the column comes "
                                   "first. Put one header in its place, with just the names row "
                                   "and col: row,col or col,row.",
                                   excerpt(line).text);
            }
            order = said ? said : order;
        }
    }
    if (order == ORDER_UNSAID && !span_is_empty(table->header)) {
        warnings_add(reader->warnings, "The header does not name row and col, so the row was read "
                                       "first. To put the column first, write col,row.");
    }
    *column_first = order == ORDER_COLUMN_FIRST;
    return true;
}
