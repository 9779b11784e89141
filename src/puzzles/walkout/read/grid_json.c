#include "puzzles/walkout/read/grid_json.h"

#include "input/tidy.h"
#include "puzzles/walkout/read/cells.h"
#include "puzzles/walkout/read/fold.h"
#include "puzzles/walkout/read/rows.h"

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

static bool read_folded(struct grid_builder *builder, const cJSON *item) {
    struct folded_rows folded = unfold(json_folded(item));
    bool is_text = *item->valuestring == FOLDED_STRING;
    bool ok = true;
    for (size_t row = 0; ok && row < folded.rows; row++) {
        builder_copy(builder, folded_row(builder->reader, &folded, row), folded.cols);
        ok = is_text ? row_add(builder, folded.cols, 0, NULL)
                     : builder_add(builder, folded.cols, NULL);
    }
    return ok;
}

static bool read_row(struct grid_builder *builder, const cJSON *row) {
    if (json_folded(row)) {
        return read_folded(builder, row);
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

static bool read_folded_table(struct reader *reader, const cJSON *item, struct grid *grid) {
    struct grid_builder builder;
    builder_init(&builder, reader, unfold(json_folded(item)).rows, reader->body_length);
    if (!read_folded(&builder, item)) {
        return json_locate_problem(reader, item);
    }
    builder_finish(&builder, grid);
    return true;
}

bool grid_read_json(struct reader *reader, const cJSON *item, bool has_size, struct grid *grid) {
    if (json_folded(item)) {
        return read_folded_table(reader, item, grid);
    }
    if (cJSON_IsString(item)) {
        struct table table = {.rest = span_of(item->valuestring)};
        break_at_slashes(item->valuestring, span_length(table.rest));
        tidy_indents(item->valuestring, span_length(table.rest));
        return rows_read_all(reader, &table, !has_size, grid) || json_locate_problem(reader, item);
    }
    if (!cJSON_IsArray(item) || !item->child) {
        return json_fail(reader, item,
                         "Found %s, but a grid is an array of rows such as [\"001\", \"111\"].",
                         cJSON_IsArray(item) ? "an empty array" : json_describe(item).text);
    }
    size_t rows = (size_t)cJSON_GetArraySize(item);
    if (!check_grid_size(reader->settings, reader->problem, rows - is_empty_last(item->child->prev),
                         0, 0)) {
        return json_locate_problem(reader, item);
    }
    struct grid_builder builder;
    builder_init(&builder, reader, rows, reader->body_length);
    for (const cJSON *row = item->child; row && !(builder.grid.rows > 0 && is_empty_last(row));
         row = row->next) {
        if (!read_row(&builder, row)) {
            return json_locate_problem(reader, row);
        }
    }
    builder_finish(&builder, grid);
    return true;
}
