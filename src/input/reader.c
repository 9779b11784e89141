#include "input/reader.h"

#include <stdio.h>

bool reader_fail(struct reader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set_v(reader->problem, reader->invalid, format, arguments);
    va_end(arguments);
    reader->fault = at;
    return false;
}

bool cases_init(struct cases *cases, struct reader *reader, size_t count, size_t item_size) {
    if (!check_case_count(reader->settings, reader->problem, count)) {
        return false;
    }
    *cases = (struct cases){memory_alloc_zeroed(reader->memory, count * item_size), count, false};
    return cases->items != NULL;
}

bool check_case_count(const struct input_settings *settings, struct problem *problem,
                      size_t count) {
    if (count <= settings->max_cases) {
        return true;
    }
    char what[64];
    snprintf(what, sizeof what, "A batch of %zu cases", count);
    return problem_over_limit(problem, what, settings->max_cases, "cases", "--max-cases");
}

bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells) {
    if (rows > settings->max_side) {
        return problem_over_limit(problem, "The grid's height", settings->max_side, "rows",
                                  "--max-side");
    }
    if (cols > settings->max_side) {
        return problem_over_limit(problem, "The grid's width", settings->max_side, "columns",
                                  "--max-side");
    }
    if (cells + rows * cols > settings->max_cells) {
        return problem_over_limit(problem, "The request", settings->max_cells, "cells",
                                  "--max-cells");
    }
    return true;
}
