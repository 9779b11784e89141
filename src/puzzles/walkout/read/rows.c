#include "puzzles/walkout/read/rows.h"

#include "puzzles/walkout/read/cells.h"

#define WORTH_LEARNING 48 /* bytes left in the line */

/* Whether it starts like "0,0;1,0", with another separator between numbers that hold a comma. */
static bool has_decimal_comma(struct span line) {
    struct span first = span_take_word(&line, "; \t\"");
    uint64_t number;
    bool is_decimal = span_to_number(span_cut(&first, ','), &number) &&
                      span_starts_with(first, "0") && !span_find(first, ',');
    return is_decimal && span_find(span_take_word(&line, "; \t\""), ',');
}

static bool bad_cell(struct grid_builder *builder, struct span line, size_t col, struct span cell) {
    struct reader *reader = builder->reader;
    size_t row = builder->grid.rows + 1;
    if (span_is_empty(cell)) {
        return reader_fail(reader, cell.start, "Cell %zu of row %zu is empty, but must be 0 or 1.",
                           col + 1, row);
    }
    const char *hint = "";
    if (has_decimal_comma(line)) {
        hint = " The row seems to have decimal commas. Save it with decimal points, or with no "
               "decimals.";
    } else if (fields_of(cell).separator) {
        hint = " The row has mixed separators; use one kind.";
    } else if (span_length(cell) > 1 && span_is_empty(span_skip(cell, "01"))) {
        hint = " The row is ragged: put a separator between all of its cells, or between none. If "
               "these are rows, put a line break or / between them, as in 001/111/101.";
    } else if (span_find(cell, '\0')) {
        hint = " Text must be UTF-8, or UTF-16 with a byte order mark.";
    }
    return reader_fail(reader, cell.start, "Cell %zu of row %zu is \"%s\", but must be 0 or 1.%s",
                       col + 1, row, excerpt(cell).text, hint);
}

static bool read_digits(struct grid_builder *builder, struct span digits, size_t *cells) {
    *cells = span_length(digits);
    if (builder_pack(builder, digits)) {
        return true;
    }
    struct span bad = span_skip(digits, "01");
    if (span_is_empty(bad)) {
        return true; /* too long to pack, which the builder will say */
    }
    if (span_find(digits, '.')) {
        return bad_cell(builder, digits, 0, digits); /* one number, such as 0.9 */
    }
    uint32_t code;
    bad.end = bad.start + max_size(1, utf8_decode(bad, &code));
    return bad_cell(builder, digits, (size_t)(bad.start - digits.start), bad);
}

/* Reads on from `col` while the cells are spelt as earlier ones were. Returns the next column. */
static size_t read_alike(struct grid_builder *builder, const struct spellings *spellings,
                         struct span *rest, size_t col) {
    uint64_t bits;
    size_t count;
    while ((count = spellings_take(spellings, rest, &bits, 64 - col % 64)) > 0) {
        checkpoint();
        builder_put(builder, col, bits);
        col += count;
    }
    return col;
}

static bool read_fields(struct grid_builder *builder, struct fields fields, size_t *cells) {
    struct span line = fields.rest;
    struct spellings spellings;
    spellings_init(&spellings);
    size_t col = 0;
    const char *start = line.start;
    for (struct span field; fields_next(&fields, &field); start = fields.rest.start) {
        bool digit;
        if (!cell_read(field, &digit)) {
            return fields.separator ? bad_cell(builder, line, col, field)
                                    : read_digits(builder, field, cells);
        }
        builder_put(builder, col++, digit);
        if (span_length(fields.rest) >= WORTH_LEARNING) {
            spellings_learn(&spellings, digit, (struct span){start, fields.rest.start}, line.end);
            col = read_alike(builder, &spellings, &fields.rest, col);
        }
    }
    *cells = col;
    return true;
}

bool row_add(struct grid_builder *builder, size_t cells, char separator, const char *at) {
    if (cells > 1) {
        if (builder->has_separator && separator != builder->separator) {
            return reader_fail(builder->reader, at,
                               "Row %zu has %s between its cells, but the rows above have %s. "
                               "Mixed separators are ambiguous; use one kind.",
                               builder->grid.rows + 1, separator_name(separator),
                               separator_name(builder->separator));
        }
        builder->has_separator = true;
        builder->separator = separator;
    }
    return builder_add(builder, cells, at);
}

bool row_read(struct grid_builder *builder, struct span line) {
    if (builder_pack(builder, line)) {
        return row_add(builder, span_length(line), 0, line.start);
    }
    struct fields fields = fields_of(line);
    size_t cells = 0;
    return read_fields(builder, fields, &cells) &&
           row_add(builder, cells, fields.separator, line.start);
}

/* Takes the next line if it is plain digits, as many as the grid is wide. Nearly every line of a
 * large file is, and knowing its length saves looking for its end. */
static bool take_plain_row(struct grid_builder *builder, struct span *rest, struct span *line) {
    size_t cols = builder->grid.cols;
    const char *start = rest->start;
    while (start < rest->end && is_line_break(*start)) {
        checkpoint();
        start++;
    }
    if (cols == 0 || (size_t)(rest->end - start) <= cols || !is_line_break(start[cols])) {
        return false;
    }
    *line = (struct span){start, start + cols};
    if (!builder_pack(builder, *line)) {
        return false;
    }
    rest->start = line->end;
    return true;
}

/* Its line breaks; or a number that no other gap has, if it holds a row of empty cells. */
static size_t measure_gap(struct span gap) {
    size_t breaks = 0;
    for (const char *at = gap.start; at < gap.end; at++) {
        checkpoint();
        if (breaks > 0 && is_one_of(*at, ",;\t")) {
            return (size_t)(uintptr_t)at;
        }
        breaks += is_line_break(*at) && !(*at == '\n' && at > gap.start && at[-1] == '\r');
    }
    return breaks;
}

/* `gap` is what stands between the row to come and the one above. */
static void note_gap(struct grid_builder *builder, struct span gap) {
    size_t rows = builder->grid.rows;
    if (rows == 0 || builder->odd_gap ||
        (rows > 1 && span_length(gap) <= 2 && span_equals(gap, builder->first_gap))) {
        return;
    }
    size_t size = measure_gap(gap);
    if (rows == 1) {
        builder->first_gap = gap;
        builder->first_gap_size = size;
    }
    size_t first = builder->first_gap_size;
    bool has_empty_cells = size > span_length(gap);
    builder->odd_gap = has_empty_cells || size > first ? rows + 1 : size < first ? 2 : 0;
}

bool rows_read(struct grid_builder *builder, struct table *table, size_t count) {
    bool ok = true;
    bool is_bare = table_is_bare(table);
    struct span line = {table->rest.start, table->rest.start};
    while (ok && builder->grid.rows < count) {
        const char *end_above = line.end;
        bool is_plain = is_bare && take_plain_row(builder, &table->rest, &line);
        if (!is_plain && !lines_next(&table->rest, &line)) {
            break;
        }
        if (count == SIZE_MAX) {
            note_gap(builder, (struct span){end_above, line.start});
        }
        ok = is_plain ? row_add(builder, span_length(line), 0, line.start)
                      : table_strip(builder->reader, table, &line) && row_read(builder, line);
    }
    return ok;
}

bool rows_read_all(struct reader *reader, struct table *table, struct grid *grid) {
    struct span text = table->rest;
    struct grid_builder builder;
    builder_init(&builder, reader, SIZE_MAX, span_length(text));
    if (!rows_read(&builder, table, SIZE_MAX)) {
        return false;
    }
    if (builder.grid.rows == 0) {
        return reader_fail(reader, table->rest.end, "Found no rows of 0s and 1s.");
    }
    if (builder.grid.rows == 1 && builder.separator && reader->is_value && !reader->is_flattened &&
        !is_line_break(span_trim_end(text, " \t").end[-1])) {
        return reader_fail(reader, text.start,
                           "This is one row of %zu cells, so the rows may have been flattened, as "
                           "JavaScript does to an array in a string. Send grid.map(row => "
                           "row.join(\"\")).join(\"/\"). If it is one row, end it with / or a line "
                           "break.",
                           builder.grid.cols);
    }
    if (builder.odd_gap && !reader->is_flattened) {
        warnings_add(reader->warnings,
                     "Ignored an empty line above row %zu, and read the rows on both sides of it "
                     "as one grid.",
                     builder.odd_gap);
    }
    builder_finish(&builder, grid);
    return true;
}
