#include "puzzles/walkout/read/rows.h"

#include "input/prose.h"
#include "input/title.h"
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
    } else if (starts_nearly_as_boolean((struct span){cell.start, line.end})) {
        hint = " A cell may also be True or False.";
    }
    bool may_be_title = row == 1 && cell.start == line.start && is_letter(*cell.start);
    return reader_fail(reader, cell.start, "Cell %zu of row %zu is \"%s\", but must be 0 or 1.%s%s",
                       col + 1, row, excerpt(cell).text, hint,
                       may_be_title ? " If this line is a title, remove it." : "");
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
static size_t read_known_spellings(struct grid_builder *builder, const struct spellings *spellings,
                                   struct span *rest, size_t col) {
    uint64_t bits;
    size_t count;
    while ((count = spellings_match(spellings, rest, &bits, 64 - col % 64)) > 0) {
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
            col = read_known_spellings(builder, &spellings, &fields.rest, col);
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

/* Takes the next row if it is plain digits, as many as the grid is wide, with a gap after it.
 * Nearly every row of a large file is, and knowing its length saves looking for its end. */
static inline bool take_plain_row(struct grid_builder *builder, struct span *rest,
                                  struct span *line, bool (*is_gap)(char)) {
    size_t cols = builder->grid.cols;
    const char *start = rest->start;
    while (start < rest->end && is_gap(*start)) {
        checkpoint();
        start++;
    }
    size_t room = (size_t)(rest->end - start);
    if (cols == 0 || room < cols || (room > cols && !is_gap(start[cols]))) {
        return false;
    }
    *line = (struct span){start, start + cols};
    if (!builder_pack(builder, *line)) {
        return false;
    }
    rest->start = line->end;
    return true;
}

/* Reads the table's next row, whose text goes to `line`. That is empty at the table's end. */
static inline bool read_next_row(struct grid_builder *builder, struct table *table,
                                 struct span *line, bool (*is_gap)(char)) {
    if (table_is_bare(table) && take_plain_row(builder, &table->rest, line, is_gap)) {
        return row_add(builder, span_length(*line), 0, line->start);
    }
    if (!lines_next(&table->rest, line)) {
        *line = table->rest;
        return true;
    }
    return table_strip(builder->reader, table, line) && row_read(builder, *line);
}

bool rows_read(struct grid_builder *builder, struct table *table, size_t count) {
    bool ok = true;
    while (ok && builder->grid.rows < count && !span_is_empty(table->rest)) {
        ok = read_next_row(builder, table, &(struct span){0}, is_space);
    }
    return ok;
}

/* Blocks
 *
 * The rows of a block have the narrowest gap between them that the text has anywhere. So a text
 * that is double-spaced throughout is one block. */

#define EMPTY_CELLS SIZE_MAX /* as the size of a gap */

struct blocks {
    size_t narrowest;
    size_t rows;        /* of the last block */
    const char *start;  /* of the last block */
    size_t tall;        /* how many have several rows */
    const char *second; /* the start of the second of those */
    size_t parted_at;   /* the first row, from 1, that starts a block but the first; or 0 */
};

/* Its line breaks, unless it holds a row of empty cells. */
static size_t measure_gap(struct span gap) {
    size_t breaks = 0;
    bool has_cells = false;
    for (const char *at = gap.start; at < gap.end; at++) {
        checkpoint();
        if (is_line_break(*at) && has_cells) {
            return EMPTY_CELLS;
        }
        has_cells |= breaks > 0 && is_one_of(*at, ",;\t");
        breaks += is_line_break(*at) && !(*at == '\n' && at > gap.start && at[-1] == '\r');
    }
    return breaks;
}

/* `gap` is what stands above that row, which is not the first. */
static void note_gap(struct blocks *blocks, struct span gap, size_t row) {
    size_t size = measure_gap(gap);
    if (size < blocks->narrowest) { /* then each row above is a block of its own */
        *blocks = (struct blocks){size, 1, blocks->start, .parted_at = row > 2 ? 2 : 0};
    }
    if (size > blocks->narrowest || size == EMPTY_CELLS) {
        blocks->rows = 1;
        blocks->start = gap.end;
        blocks->parted_at = blocks->parted_at ? blocks->parted_at : row;
    } else if (++blocks->rows == 2 && ++blocks->tall == 2) {
        blocks->second = blocks->start;
    }
}

static bool check_blocks(struct reader *reader, const struct blocks *blocks) {
    if (blocks->second) {
        return reader_fail(
            reader, blocks->second,
            "An empty line separates these rows from those above, so they could be a "
            "second grid. If they are, send each grid alone, or all as a batch. If "
            "not, remove the empty line.");
    }
    if (blocks->parted_at) {
        warnings_add(reader->warnings,
                     "Ignored an empty line above row %zu, and read the rows on both sides of it "
                     "as one grid.",
                     blocks->parted_at);
    }
    return true;
}

static bool check_row_is_ended(struct reader *reader, struct span text, size_t cols) {
    return cols == 1 || is_line_break(span_trim_end(text, " \t").end[-1]) ||
           reader_fail(reader, text.start,
                       "This is one row of %zu cells, so the rows may have been flattened, as by a "
                       "URL parser or by JavaScript. End each row with /, as in 001/111/101/, or "
                       "send grid.map(row => row.join(\"\") + \"/\").join(\"\"). A grid of one "
                       "row needs that end too.",
                       cols);
}

bool rows_read_all(struct reader *reader, struct table *table, bool must_end, struct grid *grid) {
    struct span text = table->rest;
    struct grid_builder builder;
    builder_init(&builder, reader, SIZE_MAX, span_length(text));
    struct blocks blocks = {.narrowest = EMPTY_CELLS};
    struct span first;
    if (!read_next_row(&builder, table, &first, is_line_break)) {
        return false;
    }
    if (builder.grid.rows == 0) {
        return reader_fail(reader, text.end, "Found no rows of 0s and 1s.%s",
                           span_is_empty(table->prose)
                               ? ""
                               : " Each line was read as a title or a comment. If the lines hold "
                                 "rows, remove the text before each row.");
    }
    for (struct span above = first, line; !span_is_empty(table->rest); above = line) {
        if (!read_next_row(&builder, table, &line, is_line_break)) {
            return false;
        }
        if (!span_is_empty(line)) {
            note_gap(&blocks, (struct span){above.end, line.start}, builder.grid.rows);
        }
    }
    builder_finish(&builder, grid);
    return prose_check_for_rows(reader, table->prose,
                                reader->array ? reader->array->first_row : first) &&
           check_blocks(reader, &blocks) &&
           (grid->rows > 1 || !must_end || check_row_is_ended(reader, text, grid->cols));
}
