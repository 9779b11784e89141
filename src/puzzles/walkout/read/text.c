#include "puzzles/walkout/read/text.h"

#include "input/table.h"
#include "puzzles/walkout/read/case.h"
#include "puzzles/walkout/read/foreign.h"
#include "puzzles/walkout/read/pbm.h"
#include "puzzles/walkout/read/rows.h"

#define MIN_CASE_LENGTH (sizeof "1 1\n0" - 1)

enum layout {
    LAYOUT_ROWS,
    LAYOUT_SIZED, /* "n m", or the side of a square, then the rows */
    LAYOUT_CONTEST,
    LAYOUT_PBM,
};

/* A line that holds nothing but whole numbers, and few of them. */
struct numbers {
    size_t count; /* 0 for any other line */
    uint64_t at[6];
};

static struct numbers numbers_of(struct span line) {
    struct numbers numbers = {0};
    struct fields fields = fields_of(span_trim_end(line, " \t,;"));
    for (struct span field; fields_next(&fields, &field); numbers.count++) {
        uint64_t *number = &numbers.at[numbers.count];
        if (numbers.count == ARRAY_SIZE(numbers.at) || !field_to_number(field, number) ||
            !span_to_number(field, number)) {
            return (struct numbers){0};
        }
    }
    return numbers;
}

static bool is_one_cell(struct span line) {
    struct span field;
    uint64_t value;
    return fields_exactly(line, 1, &field) && field_to_value(field, &value) && value <= 1;
}

static bool is_image(struct span text) {
    return is_pbm(text, '1') || is_pbm(text, '4');
}

static size_t count_lines(struct table table, size_t max) {
    size_t count = 0;
    for (struct span line; count < max && lines_next(&table.rest, &line);) {
        count++;
    }
    return count;
}

/* `below` starts under the number. Digits such as 101 could as well be a row. */
static enum layout layout_under_one_number(struct span first, uint64_t number, struct table below) {
    bool could_be_row = span_is_empty(span_skip(span_trim_end(first, " \t,;"), "01\""));
    size_t room = span_length(below.rest);
    struct span second;
    struct span pair[2];
    if (number == 0 || !table_peek(&below, &second)) {
        return LAYOUT_ROWS;
    }
    if (fields_exactly(second, 2, pair)) {
        bool is_square = number == 2 && is_one_cell(pair[0]) && is_one_cell(pair[1]) &&
                         count_lines(below, 2) == 1;
        bool is_too_many = could_be_row && number > 11 && number > room / MIN_CASE_LENGTH;
        return is_square ? LAYOUT_SIZED : is_too_many ? LAYOUT_ROWS : LAYOUT_CONTEST;
    }
    struct numbers size = numbers_of(second);
    if (size.count > 2 && size.count != number && (size.at[0] > 1 || size.at[1] > 1)) {
        return LAYOUT_CONTEST; /* whose size line is wrong */
    }
    bool is_side = number > 1 && count_cells(second, GRID_CELLS) == number;
    return is_side || (!could_be_row && span_length(second) > 1 && number < 10) ? LAYOUT_SIZED
                                                                                : LAYOUT_ROWS;
}

/* Whatever can be read wholly as rows is rows. Two lines are enough to tell: a header is chosen
 * only where they could not both be rows of one grid. */
static enum layout find_layout(const struct reader *reader, struct table table) {
    struct span first;
    struct span second;
    if (reader->array || table.index != INDEX_NONE || !table_peek(&table, &first)) {
        return LAYOUT_ROWS;
    }
    if (is_image((struct span){first.start, table.rest.end})) {
        return LAYOUT_PBM;
    }
    struct numbers numbers = numbers_of(first);
    if (numbers.count == 1) {
        return layout_under_one_number(first, numbers.at[0], table);
    }
    bool has_second = numbers.count > 0 && table_peek(&table, &second);
    if (numbers.count == 2 && numbers.at[0] == 1 && numbers.at[1] == 1) {
        return has_second && is_one_cell(second) ? LAYOUT_SIZED : LAYOUT_ROWS;
    }
    bool is_size = numbers.at[0] > 1 || numbers.at[1] > 1;
    bool is_bad_row =
        numbers.count > 2 && (!has_second || (fields_of(second).separator &&
                                              count_cells(second, GRID_CELLS) == numbers.count &&
                                              (numbers.at[0] <= 1 || numbers.at[1] <= 1)));
    return is_size && !is_bad_row ? LAYOUT_SIZED : LAYOUT_ROWS;
}

/* Takes a number that does not start with 0, and one space after it. */
static bool take_side(struct span *rest, size_t *side) {
    uint64_t number = 0;
    bool taken = !span_starts_with(*rest, "0") && span_take_number(rest, &number);
    rest->start += span_starts_with(*rest, " ");
    *side = number;
    return taken;
}

/* Takes the next number from 1, as scanf would, but not one that starts with 0. */
static bool scan_number(struct span *rest, size_t *number) {
    struct span word = span_take_word(rest, WHITE_SPACE);
    return take_side(&word, number) && span_is_empty(word);
}

/* Takes a size whose two numbers stand anywhere, if a row of that width follows them. */
static bool take_spread_size(struct span *text, size_t *rows, size_t *cols) {
    struct span rest = *text;
    struct span line;
    if (!scan_number(&rest, rows) || !scan_number(&rest, cols)) {
        return false;
    }
    struct span ahead = rest;
    struct span word = span_take_word(&ahead, WHITE_SPACE);
    bool fits = span_length(word) == *cols && span_is_empty(span_skip(word, "01"));
    ahead = rest;
    if (!fits && !(lines_next(&ahead, &line) && count_cells(line, GRID_CELLS) == *cols)) {
        return false;
    }
    *text = rest;
    return true;
}

/* Reads the size on the line `header`. */
static bool read_size_line(struct reader *reader, struct span header, bool may_be_square,
                           size_t *rows, size_t *cols) {
    struct numbers size = numbers_of(header);
    if (size.count > 2) {
        return reader_fail(reader, header.start,
                           "The size line \"%s\" has %zu numbers, but needs two: the rows and then "
                           "the columns. Remove the others.",
                           excerpt(header).text, size.count);
    }
    *rows = size.at[0];
    *cols = size.count == 1 && may_be_square ? size.at[0] : size.at[1];
    if (*rows == 0 || *cols == 0) {
        return reader_fail(reader, header.start,
                           "Found \"%s\" where a grid's size should be: \"n m\", the rows and then "
                           "the columns, each at least 1.",
                           excerpt(header).text);
    }
    return true;
}

/* Takes a size off the table, which must have a line left. Its text goes to `header`. */
static bool read_size(struct reader *reader, struct table *table, bool may_be_square,
                      struct span *header, size_t *rows, size_t *cols) {
    struct span rest = span_skip(table->rest, "\r\n");
    *header = rest;
    if (take_side(&rest, rows) && take_side(&rest, cols) && is_line_break(*rest.start)) {
        header->end = table->rest.start =
            rest.start; /* the usual way, and much of the work for a tiny grid */
        return true;
    }
    header->start = span_skip(table->rest, WHITE_SPACE).start;
    if (!may_be_square && take_spread_size(&table->rest, rows, cols)) {
        header->end = table->rest.start;
        return true;
    }
    table_peek(table, header);
    return read_size_line(reader, *header, may_be_square, rows, cols);
}

static bool read_sized(struct reader *reader, struct table *table, bool may_be_square,
                       struct grid *grid) {
    struct span header;
    size_t rows = 0;
    size_t cols = 0;
    if (!read_size(reader, table, may_be_square, &header, &rows, &cols)) {
        return false;
    }
    reader->fault = header.start;
    if (!check_grid_size(reader->settings, reader->problem, rows, cols, reader->cells)) {
        return false;
    }
    const char *first_row = span_skip(table->rest, " \r\n").start;
    struct grid_builder builder;
    builder_init(&builder, reader, rows, span_length(table->rest));
    builder.grid.cols = cols;
    if (!rows_read(&builder, table, 1)) {
        return false;
    }
    size_t found = builder.grid.cols;
    if (found != cols) {
        return reader_fail(reader, first_row,
                           "Row 1 has %zu cell%s, but the size \"%s\" above it asks for %zu.%s",
                           found, plural(found), excerpt(header).text, cols,
                           found == rows ? " Are n and m swapped? The rows come first." : "");
    }
    if (!rows_read(&builder, table, rows)) {
        return false;
    }
    if (builder.grid.rows < rows) {
        return reader_fail(
            reader, table->rest.end,
            "The text ends after %zu of the %zu rows that the size \"%s\" asks for. Is it cut off?",
            builder.grid.rows, rows, excerpt(header).text);
    }
    builder_finish(&builder, grid);
    return true;
}

static bool read_sized_cases(struct reader *reader, struct table *table, bool may_be_square,
                             struct cases *cases) {
    struct walkout_case *items = cases->items;
    struct span line;
    for (size_t i = 0; i < cases->count; i++) {
        if (span_is_empty(span_skip(table->rest, " \t\r\n,;"))) {
            return reader_fail(reader, table->rest.end,
                               "The text ends after %zu of the %zu cases that its first line "
                               "announces. Is it cut off?",
                               i, cases->count);
        }
        if (!read_sized(reader, table, may_be_square, &items[i].grid)) {
            return false;
        }
        case_compact(&items[i], reader->memory);
    }
    return !lines_next(&table->rest, &line) ||
           reader_fail(reader, line.start,
                       "Found \"%s\" after the last case. Remove it, or check the number of %s.",
                       excerpt(line).text, cases->batch ? "cases and of rows" : "rows");
}

/* A count and a size at the top can only be the contest's file. */
enum read_result walkout_read_raw(struct reader *reader, struct span bytes, void *out) {
    struct cases *cases = out;
    struct table table = {.rest = bytes};
    size_t count = 0;
    size_t rows = 0;
    size_t cols = 0;
    if (!take_side(&table.rest, &count) || !is_line_break(*table.rest.start) ||
        count > span_length(bytes) / MIN_CASE_LENGTH) {
        return check_file_type(reader, bytes) ? READ_UNRECOGNISED : READ_REFUSED;
    }
    struct span size = span_skip(table.rest, "\r\n");
    cases->batch = take_side(&size, &rows) && take_side(&size, &cols);
    bool ok = cases->batch && cases_init(cases, reader, count) &&
              read_sized_cases(reader, &table, false, cases);
    return ok ? READ_DONE : READ_UNRECOGNISED;
}

/* Reads the table by what its first lines hold. */
static bool read_by_lines(struct reader *reader, struct table table, struct cases *cases) {
    enum layout layout = find_layout(reader, table);
    if (layout == LAYOUT_PBM) {
        return pbm_read(reader, span_skip(table.rest, " \t\r\n,;"), cases);
    }
    const char *typo = NULL;
    if (layout == LAYOUT_SIZED && count_lines(table, 2) == 2 &&
        table_match_rows(table, GRID_CELLS, &typo) == ROWS_WITH_A_TYPO) {
        return reader_fail(reader, typo,
                           "The first line could be the size, or a row with a typo. If it is a "
                           "row, make the %c a 0 or a 1. If it is the size, remove it.",
                           *typo);
    }
    uint64_t count = 1;
    struct span line;
    if (layout == LAYOUT_CONTEST && table_peek(&table, &line)) {
        count = numbers_of(line).at[0];
        reader->fault = line.start;
    }
    if (!cases_init(cases, reader, count)) {
        return false;
    }
    cases->batch = layout == LAYOUT_CONTEST;
    struct grid *grid = &((struct walkout_case *)cases->items)->grid;
    return layout == LAYOUT_ROWS
               ? rows_read_all(reader, &table, reader->is_value && !reader->array, grid)
               : read_sized_cases(reader, &table, !cases->batch, cases);
}

/* Reads the table as scanf would, with its numbers spread over lines in any way: as the contest's
 * file, or else as one size and its rows. No text is both. The problem is set already. It is
 * replaced only if it is no limit, and lies in what this takes for the first size and row. */
static bool read_by_words(struct reader *reader, struct table table, struct cases *cases) {
    const char *typo = NULL;
    if (reader->array || !table_is_bare(&table) ||
        table_match_rows(table, GRID_CELLS, &typo) != NOT_ROWS) {
        return false;
    }
    for (int has_count = 1; has_count >= 0; has_count--) {
        struct table own = table;
        size_t count = 1;
        size_t rows = 0;
        size_t cols = 0;
        bool is_counted = !has_count || scan_number(&own.rest, &count);
        struct span below_size = own.rest;
        if (!is_counted || !take_spread_size(&below_size, &rows, &cols)) {
            continue;
        }
        struct problem problem = {0};
        struct reader attempt = *reader;
        attempt.problem = &problem;
        attempt.cells = 0;
        attempt.fault = span_skip(table.rest, WHITE_SPACE).start;
        cases->batch = has_count;
        bool ok =
            cases_init(cases, &attempt, count) && read_sized_cases(&attempt, &own, false, cases);
        bool knows_better = reader->problem->kind == reader->invalid &&
                            reader->fault <= span_skip(below_size, WHITE_SPACE).start;
        if (ok || knows_better) {
            *reader->problem = problem;
            reader->fault = attempt.fault;
        }
        if (ok) {
            return true;
        }
    }
    return false;
}

bool walkout_read_text(struct reader *reader, struct span text, void *out) {
    struct table table = {.rest = text};
    if (may_have_lost_line_breaks(reader, text) && !is_one_cell(span_trim(text, " \t")) &&
        !is_image(span_skip(text, " "))) {
        reader_fail(reader, text.start,
                    "The text has no line breaks. If curl -d stripped them, send the file as "
                    "--data-binary @file. If it was an array, send it as JSON. Or separate the "
                    "rows with /, as in 001/111/101. A grid of one row ends with a newline.");
    } else if (table_open(reader, text, GRID_CELLS, &table) && read_by_lines(reader, table, out)) {
        return true;
    }
    return read_by_words(reader, table, out);
}
