#include "judge/report/shown.h"

#include "judge/program/errors.h"

#define LINES_AT_EACH_END ((size_t)12)

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {
        [VERDICT_ACCEPTED] = "accepted",           [VERDICT_TIME_LIMIT] = "time_limit",
        [VERDICT_MEMORY_LIMIT] = "memory_limit",   [VERDICT_WRONG_ANSWER] = "wrong_answer",
        [VERDICT_RUNTIME_ERROR] = "runtime_error", [VERDICT_COMPILE_ERROR] = "compile_error",
    };
    return names[verdict];
}

void append_shown(struct buffer *out, struct span text, const char *kept) {
    while (!span_is_empty(text)) {
        char shown[8] = {*text.start};
        bool as_it_is = is_one_of(*text.start, kept);
        text.start += as_it_is;
        buffer_append(out, shown, as_it_is ? 1 : (size_t)(show_character(&text, shown) - shown));
    }
}

/* A compiler's later errors mostly follow from its first. */
void append_errors(struct buffer *out, const struct judge *judge) {
    size_t tail = judge->verdict == VERDICT_COMPILE_ERROR ? 0 : LINES_AT_EACH_END;
    errors_shorten(buffer_span(&judge->failure.errors), 2 * LINES_AT_EACH_END - tail, tail, out);
}

struct span faulty_line(const struct judge *judge) {
    struct span rest = judge->program->source;
    for (size_t line = 1; line < judge->fault.line && !span_is_empty(rest); line++) {
        span_cut(&rest, '\n');
    }
    return span_trim(span_cut(&rest, '\n'), WHITE_SPACE);
}
