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

void json_add_grid(cJSON *object, const struct grid *grid) {
    cJSON *rows = json_add(object, "grid", cJSON_CreateArray());
    for (size_t row = 0; row < grid->rows; row++) {
        char *digits = cJSON_malloc(grid->cols + 1);
        grid_print_row(grid, row, digits);
        digits[grid->cols] = '\0';
        cJSON_AddItemToArray(rows, cJSON_CreateStringReference(digits));
    }
}
