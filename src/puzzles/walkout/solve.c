#include "api/solve.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

struct result {
    struct walkout_solution solution;
    struct grid grid; /* its cells are freed unless they were asked for */
};

static bool solve(void *item, struct memory *memory, void *out) {
    struct walkout_case *puzzle = item;
    struct result *result = out;
    if (!case_expand(puzzle, memory)) {
        return false;
    }
    result->grid = puzzle->grid;
    bool ok = walkout_solve(&puzzle->grid, memory, puzzle->with_path, &result->solution);
    if (!puzzle->with_grid) {
        grid_finish(&result->grid, memory);
    }
    return ok;
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    json_add_text(object, "answer", result->solution.answer);
    json_add_count(object, "rows", result->grid.rows);
    json_add_count(object, "cols", result->grid.cols);
    if (result->solution.path) {
        json_add_text(object, "path", result->solution.path);
    }
    if (result->grid.words) {
        json_add_grid(object, &result->grid);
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
    static const struct solver solver = {
        .body = &walkout_format,
        .case_size = sizeof(struct walkout_case),
        .result_size = sizeof(struct result),
        .solve = solve,
        .add_json = add_json,
        .printers = {[FORMAT_TEXT] = {print_text, ""}},
    };
    return solve_cases(call, &solver, &(struct walkout_case){0});
}

static const struct query_option options[] = {
    {"with_path", QUERY_FLAG, offsetof(struct walkout_case, with_path),
     .help = "After each answer, a shortest walk that writes it"},
    {"with_grid", QUERY_FLAG, .offset = offsetof(struct walkout_case, with_grid)},
    {NULL},
};

const struct operation solve_walkout = {
    .run = run,
    .options = options,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
    .negotiates = true,
};
