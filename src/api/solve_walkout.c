#include "api/operations.h"
#include "api/solve.h"
#include "input/walkout_input.h"
#include "walkout/walkout.h"

struct result {
    struct walkout_solution solution;
    size_t rows, cols;
};

static bool solve(void *item, struct memory *memory, void *out) {
    struct walkout_case *puzzle = item;
    struct result *result = out;
    result->rows = puzzle->grid.rows;
    result->cols = puzzle->grid.cols;
    bool ok = walkout_solve(&puzzle->grid, memory, puzzle->with_path, &result->solution);
    grid_finish(&puzzle->grid, memory);
    return ok;
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    json_add_text(object, "answer", result->solution.answer);
    json_add_count(object, "rows", result->rows);
    json_add_count(object, "cols", result->cols);
    if (result->solution.path) {
        json_add_text(object, "path", result->solution.path);
    }
}

static void print_text(const void *item, struct buffer *out) {
    const struct result *result = item;
    buffer_append_text(out, result->solution.answer);
    if (result->solution.path) {
        buffer_append_text(out, " ");
        buffer_append_text(out, result->solution.path);
    }
    buffer_append_text(out, "\n");
}

static bool run(struct call *call) {
    static const struct puzzle puzzle = {
        .format = &walkout_format,
        .case_size = sizeof(struct walkout_case),
        .result_size = sizeof(struct result),
        .has_paths = true,
        .solve = solve,
        .add_json = add_json,
        .print_text = print_text,
        .between_texts = "",
    };
    return solve_cases(call, &puzzle);
}

const struct operation solve_walkout = {.run = run};
