#include "api/solve.h"
#include "api/check.h"
#include "puzzles/walkout/explain.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/picture.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/trace.h"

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
            max_size(item->grid.rows, item->grid.cols) > LONGEST_DRAWN_SIDE) {
            return problem_over_limit(&call->problem, "The picture", LONGEST_DRAWN_SIDE,
                                      "rows or columns", "format=svg");
        }
    }
    reveal_warn_unless_drawn(call, reveal);
    return traced <= MOST_TRACED_CELLS ||
           problem_over_limit(&call->problem, "The trace", MOST_TRACED_CELLS, "cells",
                              "with_trace");
}

static void solve(void *item, struct call *call, void *out) {
    struct walkout_case *asked = item;
    struct result *result = out;
    struct memory *memory = &call->memory;
    *result = (struct result){.asked = asked};
    case_expand(asked, memory);
    if (call->format == FORMAT_JSON ? asked->with_trace : call->format != FORMAT_TEXT) {
        result->steps = memory_alloc(memory, sizeof *result->steps);
        walkout_retrace(&asked->grid, memory, result->steps);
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
                [FORMAT_EXPLAIN] = {print_explanation, "\n", .is_headed = true},
                [FORMAT_SVG] = {.print = print_picture},
            },
    };
    return solve_cases(call, &solver, &(struct walkout_case){.reveal = REVEAL_ALL});
}

static const struct query_option options[] = {
    {"with_path", QUERY_FLAG, offsetof(struct walkout_case, with_path),
     .help = "After each answer, a shortest walk that writes it"},
    {"with_grid", QUERY_FLAG, .offset = offsetof(struct walkout_case, with_grid)},
    {"with_trace", QUERY_FLAG, .offset = offsetof(struct walkout_case, with_trace)},
    {"reveal", QUERY_CHOICE, offsetof(struct walkout_case, reveal), .choices = reveal_names},
    {0},
};

const struct operation solve_walkout = {
    .run = run,
    .field = "grid",
    .field_example = "001/111/101",
    .options = options,
    .formats =
        OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN) | OFFERS(FORMAT_SVG),
    .negotiates = true,
};
