#include "puzzles/walkout/read/grid_json.h"

#include "input/tidy.h"
#include "puzzles/walkout/read/cells.h"
#include "puzzles/walkout/read/rows.h"

/* Folding
 *
 * A number costs cJSON a node and a call to strtod; a character in a string costs a byte. So cJSON
 * is given a long row of plain cells as a string of its digits. */

#define FEWEST_CELLS 8
#define AT_ONCE ((size_t)1024)

static inline const char *skip_space(const char *at) {
    while (is_space(*at)) {
        checkpoint();
        at++;
    }
    return at;
}

/* Returns the end of a cell that is plainly valid JSON, or NULL. Any other is left to cJSON. */
static const char *take_cell(const char *at, bool *digit) {
    if (*at == '"') {
        return at[1] && at[2] == '"' && cell_read((struct span){at + 1, at + 2}, digit) ? at + 3
                                                                                        : NULL;
    }
    const char *end = at + strspn(at, is_digit(*at) ? "01." : "truefals");
    return end > at && end[-1] != '.' && cell_read((struct span){at, end}, digit) ? end : NULL;
}

/* Takes cells four at a time while they read like "0,1,1,0,", as most do. Returns how many. */
static inline size_t take_compact(struct span *rest, char *digits) {
    const uint64_t any_digits = UINT64_C(0xfffefffefffefffe);
    const char *at = rest->start;
    const char *end = at + min_size(span_length(*rest), 2 * AT_ONCE);
    size_t count = 0;
    for (; end - at >= 8 && (load_le64(at) & any_digits) == load_le64("0,0,0,0,");
         at += 8, count += 4) {
        memcpy(digits + count, (char[]){at[0], at[2], at[4], at[6]}, 4);
    }
    rest->start = at;
    return count;
}

const char *fold_row(struct span rest, struct buffer *digits) {
    struct spellings spellings;
    spellings_init(&spellings);
    rest.start++;
    for (;;) {
        checkpoint();
        char *room = buffer_reserve(digits, AT_ONCE);
        size_t count = take_compact(&rest, room);
        count = count > 0 ? count : spellings_take(&spellings, &rest, room, AT_ONCE);
        digits->length += max_size(count, 1);
        if (count > 0) {
            continue;
        }
        bool digit = false;
        const char *end = take_cell(skip_space(rest.start), &digit);
        const char *after = end ? skip_space(end) : "";
        *room = digit ? '1' : '0';
        if (*after != ',') {
            return *after == ']' && digits->length >= FEWEST_CELLS ? after + 1 : NULL;
        }
        spellings_learn(&spellings, digit, (struct span){rest.start, after + 1}, rest.end);
        rest.start = after + 1;
    }
}

/* Reading */

static bool read_cell(const cJSON *cell, bool *digit) {
    if (cJSON_IsNumber(cell)) {
        *digit = cell->valuedouble == 1;
        return *digit || cell->valuedouble == 0;
    }
    if (cJSON_IsString(cell)) {
        return strlen(cell->valuestring) == 1 && cell_read(span_of(cell->valuestring), digit);
    }
    *digit = cJSON_IsTrue(cell);
    return cJSON_IsBool(cell);
}

static bool read_cells(struct grid_builder *builder, const cJSON *row) {
    size_t col = 0;
    for (const cJSON *cell = row->child; cell; cell = cell->next, col++) {
        checkpoint();
        bool digit = false;
        if (!read_cell(cell, &digit)) {
            return json_fail(builder->reader, cell,
                             "Cell %zu of row %zu is %s, but must be 0 or 1.", col + 1,
                             builder->grid.rows + 1, json_describe(cell).text);
        }
        builder_put(builder, col, digit);
    }
    return builder_add(builder, col, NULL);
}

static bool read_row(struct grid_builder *builder, const cJSON *row) {
    const char *folded = json_folded(row);
    if (folded) {
        struct span digits = span_of(folded);
        builder_pack(builder, digits); /* fails only for a row that is then refused as too long */
        return builder_add(builder, span_length(digits), NULL);
    }
    if (cJSON_IsString(row)) {
        return row_read(builder, line_of_string(row->valuestring));
    }
    if (cJSON_IsArray(row)) {
        return read_cells(builder, row);
    }
    return reader_fail(builder->reader, NULL,
                       "Row %zu is %s, but a row is a string such as \"011\" or an array such as "
                       "[0,1,1].%s",
                       builder->grid.rows + 1, json_describe(row).text,
                       cJSON_IsNumber(row) ? " A flat array does not say where its rows end." : "");
}

/* Splitting a file at its line breaks leaves one. */
static bool is_empty_last(const cJSON *row) {
    return !row->next &&
           (cJSON_IsString(row) ? span_is_empty(span_skip(span_of(row->valuestring), WHITE_SPACE))
                                : cJSON_IsArray(row) && !row->child);
}

bool grid_read_json(struct reader *reader, const cJSON *item, struct grid *grid) {
    if (cJSON_IsString(item)) {
        struct table table = {.rest = span_of(item->valuestring)};
        break_at_slashes(item->valuestring, span_length(table.rest));
        tidy_indents(item->valuestring, span_length(table.rest));
        return rows_read_all(reader, &table, grid) || json_blame(reader, item);
    }
    if (!cJSON_IsArray(item) || !item->child) {
        return json_fail(reader, item,
                         "Found %s, but a grid is an array of rows such as [\"001\", \"111\"].",
                         cJSON_IsArray(item) ? "an empty array" : json_describe(item).text);
    }
    size_t rows = (size_t)cJSON_GetArraySize(item);
    if (!check_grid_size(reader->settings, reader->problem, rows - is_empty_last(item->child->prev),
                         0, 0)) {
        return json_blame(reader, item);
    }
    struct grid_builder builder;
    builder_init(&builder, reader, rows, reader->body_length);
    for (const cJSON *row = item->child; row && !(builder.grid.rows > 0 && is_empty_last(row));
         row = row->next) {
        if (!read_row(&builder, row)) {
            return json_blame(reader, row);
        }
    }
    builder_finish(&builder, grid);
    return true;
}
