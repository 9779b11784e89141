#include "puzzles/walkout/read/text.h"

#include "puzzles/walkout/read/case.h"
#include "puzzles/walkout/read/pbm.h"
#include "puzzles/walkout/read/rows.h"

enum layout {
    LAYOUT_ROWS,
    LAYOUT_SIZED, /* "n m", then the rows */
    LAYOUT_CONTEST,
    LAYOUT_PBM,
};

static bool read_numbers(struct span line, size_t count, uint64_t *numbers) {
    struct span fields[2];
    bool ok = fields_exactly(line, count, fields);
    for (size_t i = 0; ok && i < count; i++) {
        ok = field_to_number(fields[i], &numbers[i]) && span_to_number(fields[i], &numbers[i]);
    }
    return ok;
}

static bool is_one_cell(struct span line) {
    struct span field;
    uint64_t value;
    return fields_exactly(line, 1, &field) && field_to_number(field, &value) && value <= 1;
}

/* Whatever can be read wholly as rows is rows. Two lines are enough to tell: a header is chosen
 * only where they could not both be rows of one grid. */
static enum layout find_layout(struct table table) {
    struct span first;
    struct span second;
    if (table.indexed_columns || !lines_next(&table.rest, &first)) {
        return LAYOUT_ROWS;
    }
    struct span image = {first.start, table.rest.end};
    if (is_pbm(image, '1') || is_pbm(image, '4')) {
        return LAYOUT_PBM;
    }
    uint64_t numbers[2];
    struct span pair[2];
    if (read_numbers(first, 1, numbers)) {
        bool sized = lines_next(&table.rest, &second) && fields_exactly(second, 2, pair);
        return numbers[0] > 0 && sized ? LAYOUT_CONTEST : LAYOUT_ROWS;
    }
    if (!read_numbers(first, 2, numbers)) {
        return LAYOUT_ROWS;
    }
    if (numbers[0] == 1 && numbers[1] == 1) {
        return lines_next(&table.rest, &second) && is_one_cell(second) ? LAYOUT_SIZED : LAYOUT_ROWS;
    }
    return numbers[0] > 1 || numbers[1] > 1 ? LAYOUT_SIZED : LAYOUT_ROWS;
}

/* Reads the grid whose size is on the line `header`. */
static bool read_sized(struct reader *reader, struct table *table, struct span header,
                       struct grid *grid) {
    uint64_t size[2];
    if (!read_numbers(header, 2, size) || size[0] == 0 || size[1] == 0) {
        return reader_fail(reader, header.start,
                           "Found \"%s\" where a grid's size should be: \"n m\", the rows and then "
                           "the columns, each at least 1.",
                           excerpt(header).text);
    }
    size_t rows = size[0];
    size_t cols = size[1];
    if (!check_grid_size(reader->settings, reader->problem, rows, cols, reader->cells)) {
        reader->fault = header.start;
        return false;
    }
    const char *first_row = span_skip(table->rest, " \r\n").start;
    struct grid_builder builder;
    if (!builder_init(&builder, reader, rows, span_length(table->rest)) ||
        !rows_read(&builder, table, 1)) {
        return false;
    }
    size_t found = builder.grid.cols;
    if (found > 0 && found != cols) {
        return reader_fail(
            reader, first_row,
            "Row 1 has %zu cell%s, but the size \"%zu %zu\" above it asks for %zu.%s", found,
            plural(found), rows, cols, cols,
            found == rows ? " Are n and m swapped? The rows come first." : "");
    }
    if (!rows_read(&builder, table, rows)) {
        return false;
    }
    if (builder.grid.rows < rows) {
        return reader_fail(reader, table->rest.end,
                           "The body ends after %zu of the %zu rows that the size \"%zu %zu\" asks "
                           "for. Is it cut off?",
                           builder.grid.rows, rows, rows, cols);
    }
    *grid = builder_finish(&builder);
    return true;
}

static bool read_sized_cases(struct reader *reader, struct table *table, struct cases *cases) {
    struct walkout_case *items = cases->items;
    struct span line;
    for (size_t i = 0; i < cases->count; i++) {
        if (!lines_next(&table->rest, &line)) {
            return reader_fail(reader, table->rest.end,
                               "The body ends after %zu of the %zu cases that its first line "
                               "announces. Is it cut off?",
                               i, cases->count);
        }
        if (!read_sized(reader, table, line, &items[i].grid) ||
            !case_squeeze(&items[i], reader->memory)) {
            return false;
        }
    }
    return !lines_next(&table->rest, &line) ||
           reader_fail(reader, line.start,
                       "Found \"%s\" after the last case. Check the number of %s.",
                       excerpt(line).text, cases->batch ? "cases and of rows" : "rows");
}

bool walkout_read_text(struct reader *reader, struct span text, void *out) {
    struct cases *cases = out;
    if (!has_line_break(text) && !is_one_cell(span_trim(text, " \t")) &&
        !is_pbm(span_skip(text, " "), '4')) {
        return reader_fail(reader, text.start,
                           "The text has no line breaks. curl -d strips them, so send a file as "
                           "--data-binary @file. A grid of one row ends with a newline.");
    }
    struct table table = table_open(reader, text);
    enum layout layout = find_layout(table);
    uint64_t count = 1;
    struct span line = {NULL, NULL};
    if (layout == LAYOUT_CONTEST && lines_next(&table.rest, &line)) {
        read_numbers(line, 1, &count);
    }
    if (!cases_init(cases, reader, count)) {
        reader->fault = line.start;
        return false;
    }
    cases->batch = layout == LAYOUT_CONTEST;
    struct walkout_case *items = cases->items;
    switch (layout) {
    case LAYOUT_ROWS:
        return rows_read_all(reader, &table, &items->grid);
    case LAYOUT_PBM:
        return pbm_read(reader, span_skip(table.rest, " \t\r\n,;"), &items->grid);
    default:
        return read_sized_cases(reader, &table, cases);
    }
}
