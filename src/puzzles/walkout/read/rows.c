#include "puzzles/walkout/read/rows.h"

static bool bad_cell(struct grid_builder *builder, size_t col, struct span cell) {
    struct reader *reader = builder->reader;
    size_t row = builder->grid.rows + 1;
    if (span_is_empty(cell)) {
        return reader_fail(reader, cell.start, "Cell %zu of row %zu is empty, but must be 0 or 1.",
                           col + 1, row);
    }
    const char *hint = "";
    if (fields_of(cell).separator) {
        hint = " The row has mixed separators; use one kind.";
    } else if (span_find(cell, '\0')) {
        hint = " Text must be UTF-8, or UTF-16 with a byte order mark.";
    }
    return reader_fail(reader, cell.start, "Cell %zu of row %zu is \"%s\", but must be 0 or 1.%s",
                       col + 1, row, excerpt(cell).text, hint);
}

static bool read_cell(struct span field, bool *digit) {
    uint64_t value = span_length(field) == 1 ? (uint8_t)*field.start ^ (uint64_t)'0' : 2;
    if (value > 1 && (!field_to_number(field, &value) || value > 1)) {
        return false;
    }
    *digit = value;
    return true;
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
        return bad_cell(builder, 0, digits); /* one number, such as 0.9 */
    }
    uint32_t code;
    bad.end = bad.start + max_size(1, utf8_decode(bad, &code));
    return bad_cell(builder, (size_t)(bad.start - digits.start), bad);
}

static bool read_fields(struct grid_builder *builder, struct fields fields, size_t *cells) {
    size_t col = 0;
    for (struct span field; fields_next(&fields, &field); col++) {
        bool digit;
        if (read_cell(field, &digit)) {
            builder_put(builder, col, digit);
        } else {
            return fields.separator ? bad_cell(builder, col, field)
                                    : read_digits(builder, field, cells);
        }
    }
    *cells = col;
    return true;
}

static bool add_row(struct grid_builder *builder, size_t cells, char separator, const char *at) {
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
        return add_row(builder, span_length(line), 0, line.start);
    }
    struct fields fields = fields_of(line);
    size_t cells = 0;
    return read_fields(builder, fields, &cells) &&
           add_row(builder, cells, fields.separator, line.start);
}

/* Takes the next line if it is plain digits, as many as the rows before. Nearly every line of a
 * large file is, and knowing its length saves looking for its end. */
static bool take_plain_row(struct grid_builder *builder, struct span *rest, struct span *line) {
    size_t cols = builder->grid.cols;
    const char *start = rest->start;
    while (start < rest->end && is_line_break(*start)) {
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

bool rows_read(struct grid_builder *builder, struct table *table, size_t count) {
    bool ok = true;
    for (struct span line; ok && builder->grid.rows < count;) {
        if (!table->indexed_columns && take_plain_row(builder, &table->rest, &line)) {
            ok = add_row(builder, span_length(line), 0, line.start);
        } else if (lines_next(&table->rest, &line)) {
            ok = table_strip_index(builder->reader, table, &line) && row_read(builder, line);
        } else {
            break;
        }
    }
    return ok;
}

bool rows_read_all(struct reader *reader, struct table *table, struct grid *grid) {
    const char *start = span_skip(table->rest, "\r\n").start;
    struct grid_builder builder;
    if (!builder_init(&builder, reader, SIZE_MAX, span_length(table->rest)) ||
        !rows_read(&builder, table, SIZE_MAX)) {
        return false;
    }
    if (builder.grid.rows == 0) {
        return reader_fail(reader, table->rest.end, "Found no rows of 0s and 1s.");
    }
    if (table->indexed_columns && table->indexed_columns != builder.grid.cols) {
        return reader_fail(reader, start,
                           "The pandas header lists %zu columns, but the rows have %zu cells.",
                           table->indexed_columns, builder.grid.cols);
    }
    *grid = builder_finish(&builder);
    return true;
}
