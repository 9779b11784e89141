#include "input/reader.h"

#include "input/lines.h"

bool reader_fail(struct reader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set_v(reader->problem, reader->invalid, format, arguments);
    va_end(arguments);
    reader->fault = at;
    return false;
}

bool may_have_lost_line_breaks(const struct reader *reader, struct span text) {
    return !reader->settings->on_command_line && !reader->is_value && !has_line_break(text) &&
           is_text(text);
}

bool cases_init(struct cases *cases, struct reader *reader, size_t count) {
    if (!check_case_count(reader->settings, reader->problem, count)) {
        return false;
    }
    cases->items = memory_alloc(reader->memory, count * cases->item_size);
    cases->count = count;
    for (size_t i = 0; i < count; i++) {
        memcpy(cases_at(cases, i), cases->defaults, cases->item_size);
    }
    return true;
}

bool check_case_count(const struct input_settings *settings, struct problem *problem,
                      size_t count) {
    return count <= settings->max_cases ||
           problem_over_limit(problem, "The batch", settings->max_cases, "cases", "--max-cases");
}
