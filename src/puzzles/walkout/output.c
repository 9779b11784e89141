#include "puzzles/walkout/output.h"

#include <stdio.h>

#include "base/unwind.h"

void grid_print(const struct grid *grid, struct buffer *out) {
    buffer_printf(out, "%zu %zu\n", grid->rows, grid->cols);
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        char *line = buffer_reserve(out, grid->cols + 1);
        grid_print_row(grid, row, line);
        line[grid->cols] = '\n';
        buffer_commit(out, grid->cols + 1);
    }
}

cJSON *cell_to_json(struct cell cell) {
    char text[48];
    snprintf(text, sizeof text, "[%zu,%zu]", cell.row + 1, cell.col + 1);
    return cJSON_CreateRaw(text);
}

/* cJSON would look at each digit for an escape, with no checkpoint. Raw text it only copies. */
void json_add_grid(cJSON *object, const struct grid *grid) {
    char *text = cJSON_malloc(grid->rows * (grid->cols + strlen("\"\",")) + sizeof "[");
    char *end = text;
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        end = stpcpy(end, row == 0 ? "[\"" : ",\"");
        grid_print_row(grid, row, end);
        end = stpcpy(end + grid->cols, "\"");
    }
    stpcpy(end, "]");
    json_add_raw(object, "grid", text);
}
