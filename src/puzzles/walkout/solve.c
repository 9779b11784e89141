/* POST /walkout: solving, and each format of its reply. */
#include <stdio.h>

#include "api/check.h"
#include "api/solve.h"
#include "base/buffer.h"
#include "base/json.h"
#include "puzzles/svg.h"
#include "puzzles/walkout/explain.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

/* Traces
 *
 * The solver's steps as JSON, for a lesson to replay. */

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

/* Adds `trace`. It uses up the steps' `flooded`. */
static void json_add_trace(cJSON *object, const struct walkout_steps *steps) {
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

/* Pictures
 *
 * The drawing is in units of one cell, and scaled as a whole. */

#define MAX_WIDTH ((size_t)800) /* pixels */
#define MAX_CELL_SIZE 40
#define MIN_CELL_SIZE_FOR_DIGITS 18
#define MAX_CAPTION_DIGITS 32

/* Fills the cells that are set, a run of each row at a time. */
static void fill_cells(const struct grid *cells, const char *colour, struct buffer *out) {
    buffer_printf(out, "<path fill='%s' shape-rendering='crispEdges' d='", colour);
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0, length = 0; col <= cells->cols; col++) {
            bool set = col < cells->cols && grid_get(cells, (struct cell){row, col});
            if (!set && length > 0) {
                buffer_printf(out, "M%zu %zuh-%zuv1h%zuz", col, row, length, length);
            }
            length = set ? length + 1 : 0;
        }
    }
    buffer_append_text(out, "'/>\n");
}

static void draw_path(const char *path, struct buffer *out) {
    buffer_append_text(out, "<path fill='none' stroke='#fb923c' stroke-width='.56' "
                            "stroke-linecap='round' stroke-linejoin='round' d='M.5 .5h0");
    while (*path) {
        size_t run = strspn(path, (char[]){*path, '\0'});
        buffer_printf(out, "%c%s%zu", is_one_of(*path, "LR") ? 'h' : 'v',
                      is_one_of(*path, "LU") ? "-" : "", run);
        path += run;
    }
    buffer_append_text(out, "'/>\n");
}

/* Browsers set tiny type badly, so this is not in the scaled units. */
static void draw_digits(const struct grid *grid, size_t size, struct buffer *out) {
    buffer_printf(out, "<g font-size='%zu' fill='" SVG_INK "'>\n", size / 2);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            buffer_printf(out, "<text x='%zu' y='%zu'>%d</text>", col * size + size / 2,
                          row * size + size * 17 / 25, grid_get(grid, (struct cell){row, col}));
        }
        buffer_append_text(out, "\n");
    }
    buffer_append_text(out, "</g>\n");
}

/* Draws the grid as SVG, with its free zeros and its path unless `steps` is NULL. */
static void walkout_draw(const struct grid *grid, const struct walkout_steps *steps,
                         struct buffer *out) {
    size_t size = min_size(MAX_CELL_SIZE, MAX_WIDTH / max_size(grid->rows, grid->cols)) / 2 * 2;
    char caption[64];
    if (steps) {
        snprintf(caption, sizeof caption, "Answer: %.*s%s", MAX_CAPTION_DIGITS,
                 steps->solution.answer, steps->digits > MAX_CAPTION_DIGITS ? "..." : "");
    } else {
        snprintf(caption, sizeof caption, "Walk Out, %zu by %zu", grid->rows, grid->cols);
    }
    svg_open(out, size * grid->cols, size * grid->rows, caption);
    buffer_printf(out,
                  "<g transform='scale(%zu)'>\n<rect width='%zu' height='%zu' fill='#f8fafc'/>\n",
                  size, grid->cols, grid->rows);
    fill_cells(grid, size >= MIN_CELL_SIZE_FOR_DIGITS ? "#b6c2d2" : "#64748b", out);
    if (steps) {
        fill_cells(&steps->flooded, "#d5f0fb", out);
        draw_path(steps->solution.path, out);
    }
    buffer_append_text(out, "</g>\n");
    if (size >= MIN_CELL_SIZE_FOR_DIGITS) {
        draw_digits(grid, size, out);
    }
    svg_close(out);
}

/* The operation */

#define MAX_TRACED_CELLS 10000 /* in one request */

#define MAX_DRAWN_SIDE 200

struct result {
    struct walkout_case *asked; /* its grid's cells are freed unless the reply needs them */
    struct walkout_solution solution;
    struct walkout_steps *steps; /* NULL unless the reply needs them */
};

static bool admit(const struct cases *cases, struct call *call) {
    size_t reveal = REVEAL_ALL;
    size_t traced = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const struct walkout_case *item = cases_at(cases, i);
        reveal = min_size(reveal, item->reveal);
        traced +=
            item->with_trace && call->format == FORMAT_JSON ? item->grid.rows * item->grid.cols : 0;
        if (call->format == FORMAT_SVG &&
            max_size(item->grid.rows, item->grid.cols) > MAX_DRAWN_SIDE) {
            return problem_over_limit(&call->problem, "The picture", MAX_DRAWN_SIDE,
                                      "rows or columns", "format=svg");
        }
    }
    reveal_warn_unless_drawn(call, reveal);
    return traced <= MAX_TRACED_CELLS ||
           problem_over_limit(&call->problem, "The trace", MAX_TRACED_CELLS, "cells", "with_trace");
}

static void solve(void *item, struct call *call, void *out) {
    struct walkout_case *asked = item;
    struct result *result = out;
    struct memory *memory = &call->memory;
    *result = (struct result){.asked = asked};
    case_expand(asked, memory);
    if (call->format == FORMAT_JSON ? asked->with_trace : call->format != FORMAT_TEXT) {
        result->steps = memory_alloc(memory, sizeof *result->steps);
        walkout_trace(&asked->grid, memory, result->steps);
        result->solution = result->steps->solution;
        return;
    }
    walkout_solve(&asked->grid, memory, asked->with_path, &result->solution);
    if (!asked->with_grid) {
        grid_finish(&asked->grid, memory);
    }
}

static void finish(void *item, struct memory *memory) {
    struct result *result = item;
    if (result->steps) {
        walkout_steps_finish(result->steps, memory);
        memory_free(memory, result->steps);
        grid_finish(&result->asked->grid, memory);
    }
    memory_free(memory, result->solution.answer);
    memory_free(memory, result->solution.path);
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    const struct walkout_case *asked = result->asked;
    json_add_text(object, "answer", result->solution.answer);
    json_add_count(object, "rows", asked->grid.rows);
    json_add_count(object, "cols", asked->grid.cols);
    if (asked->with_path) {
        json_add_text(object, "path", result->solution.path);
    }
    if (asked->with_grid) {
        json_add_grid(object, &asked->grid);
    }
    if (asked->with_trace) {
        json_add_trace(object, result->steps);
    }
}

static void print_text(const void *item, struct call *call) {
    const struct result *result = item;
    buffer_append_text(&call->reply, result->solution.answer);
    if (result->asked->with_path) {
        buffer_append_text(&call->reply, " ");
        buffer_append_text(&call->reply, result->solution.path);
    }
    buffer_append_text(&call->reply, "\n");
}

static void print_explanation(const void *item, struct call *call) {
    const struct result *result = item;
    walkout_explain(&result->asked->grid, result->steps, call);
}

static void print_picture(const void *item, struct call *call) {
    const struct result *result = item;
    const struct walkout_case *asked = result->asked;
    walkout_draw(&asked->grid, asked->reveal == REVEAL_ALL ? result->steps : NULL, &call->reply);
}

static bool run(struct call *call) {
    static const struct solver solver = {
        .body = &walkout_format,
        .case_size = sizeof(struct walkout_case),
        .result_size = sizeof(struct result),
        .admit = admit,
        .solve = solve,
        .finish = finish,
        .add_json = add_json,
        .printers =
            {
                [FORMAT_TEXT] = {print_text, .between = ""},
                [FORMAT_EXPLAIN] = {print_explanation, "\n", .has_heading = true},
                [FORMAT_SVG] = {.print = print_picture},
            },
    };
    return solve_cases(call, &solver, &(struct walkout_case){.reveal = REVEAL_ALL});
}

const struct operation solve_walkout = {
    .run = run,
    .field = "grid",
    .field_example = "001/111/101",
    .options = walkout_options,
    .formats =
        OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN) | OFFERS(FORMAT_SVG),
    .negotiates = true,
};
