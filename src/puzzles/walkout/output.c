#include "puzzles/walkout/output.h"

void json_add_grid(cJSON *object, const struct grid *grid) {
    cJSON *rows = json_add(object, "grid", cJSON_CreateArray());
    for (size_t row = 0; row < grid->rows; row++) {
        char *digits = cJSON_malloc(grid->cols + 1);
        if (!digits) {
            return;
        }
        grid_print_row(grid, row, digits);
        digits[grid->cols] = '\0';
        cJSON_AddItemToArray(rows, cJSON_CreateStringReference(digits));
    }
}
