#include "puzzles/walkout/trace.h"

#include "puzzles/walkout/output.h"

/* The solver floods in no order that a person could follow, so its cells are told nearest first. */
static void add_flood(cJSON *trace, struct grid untold) {
    cJSON *flooded = json_add(trace, "flooded", cJSON_CreateArray());
    cJSON *waves = json_add(trace, "waves", cJSON_CreateArray());
    struct cell *queue = cJSON_malloc(untold.rows * untold.cols * sizeof *queue);
    if (!grid_get(&untold, queue[0] = (struct cell){0, 0})) {
        return;
    }
    grid_put(&untold, queue[0], false);
    for (size_t head = 0, tail = 1; head < tail;) {
        cJSON_AddItemToArray(waves, json_count_or_null(tail - head));
        for (size_t wave_end = tail; head < wave_end; head++) {
            cJSON_AddItemToArray(flooded, cell_to_json(queue[head]));
            for (const char *direction = "ULRD"; *direction; direction++) {
                struct cell next = queue[head];
                if (grid_step(&untold, &next, *direction) && grid_get(&untold, next)) {
                    grid_put(&untold, queue[tail++] = next, false);
                }
            }
        }
    }
}

/* `dropped` may be NULL. */
static void sort_diagonal(const struct walkout_steps *steps, size_t diagonal, cJSON *kept,
                          cJSON *dropped) {
    size_t bottom = diagonal_bottom_row(&steps->flooded, diagonal);
    for (size_t row = diagonal_top_row(&steps->flooded, diagonal); row <= bottom; row++) {
        struct cell cell = {row, diagonal - row};
        if (trail_has(&steps->kept, cell)) {
            cJSON_AddItemToArray(kept, cell_to_json(cell));
        } else if (steps_offered(steps, cell)) {
            cJSON_AddItemToArray(dropped, cell_to_json(cell));
        }
    }
}

void json_add_trace(cJSON *object, const struct walkout_steps *steps) {
    cJSON *trace = json_add(object, "trace", cJSON_CreateObject());
    bool floods = grid_get(&steps->flooded, (struct cell){0, 0});
    add_flood(trace, steps->flooded);
    cJSON *farthest = json_add(trace, "farthest", cJSON_CreateArray());
    if (floods) {
        sort_diagonal(steps, steps->kept.first_diagonal, farthest, NULL);
    }
    cJSON *diagonals = json_add(trace, "diagonals", cJSON_CreateArray());
    for (size_t number = 1; number <= steps->digits; number++) {
        cJSON *step = cJSON_CreateObject();
        json_add_text(step, "digit", steps->solution.answer[number - 1] == '1' ? "1" : "0");
        cJSON *kept = json_add(step, "kept", cJSON_CreateArray());
        sort_diagonal(steps, steps_diagonal_of(steps, number), kept,
                      json_add(step, "dropped", cJSON_CreateArray()));
        cJSON_AddItemToArray(diagonals, step);
    }
}
