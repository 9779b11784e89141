#include "api/solve.h"
#include "puzzles/walkout/explain.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

struct result {
    struct walkout_steps steps; /* only its solution, unless the reply needs more */
    struct grid grid;           /* its cells are freed unless the reply needs them */
    bool with_grid;
};

static bool solve(void *item, struct call *call, void *out) {
    struct walkout_case *puzzle = item;
    struct result *result = out;
    if (!case_expand(puzzle, &call->memory)) {
        return false;
    }
    *result = (struct result){.grid = puzzle->grid, .with_grid = puzzle->with_grid};
    if (call->format == FORMAT_EXPLAIN) {
        return walkout_retrace(&puzzle->grid, &call->memory, &result->steps);
    }
    bool ok =
        walkout_solve(&puzzle->grid, &call->memory, puzzle->with_path, &result->steps.solution);
    if (!puzzle->with_grid) {
        grid_finish(&result->grid, &call->memory);
    }
    return ok;
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    json_add_text(object, "answer", result->steps.solution.answer);
    json_add_count(object, "rows", result->grid.rows);
    json_add_count(object, "cols", result->grid.cols);
    if (result->steps.solution.path) {
        json_add_text(object, "path", result->steps.solution.path);
    }
    if (result->with_grid) {
        json_add_grid(object, &result->grid);
    }
}

static void print_text(const void *item, struct call *call) {
    const struct result *result = item;
    struct buffer *out = &call->reply;
    buffer_append_text(out, result->steps.solution.answer);
    if (result->steps.solution.path) {
        buffer_append_text(out, " ");
        buffer_append_text(out, result->steps.solution.path);
    }
    buffer_append_text(out, "\n");
}

static void print_explanation(const void *item, struct call *call) {
    const struct result *result = item;
    walkout_explain(&result->grid, &result->steps, call);
}

static bool run(struct call *call) {
    static const struct solver solver = {
        .body = &walkout_format,
        .case_size = sizeof(struct walkout_case),
        .result_size = sizeof(struct result),
        .solve = solve,
        .add_json = add_json,
        .printers = {[FORMAT_TEXT] = {print_text, ""},
                     [FORMAT_EXPLAIN] = {print_explanation, "\n", .is_headed = true}},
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
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN),
    .negotiates = true,
};
