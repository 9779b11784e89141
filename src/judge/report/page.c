#include "judge/report/page.h"

#include "judge/report/shown.h"

void print_verdict(struct page *page, enum verdict verdict) {
    buffer_printf(page->out, "%s%s%s",
                  verdict == VERDICT_ACCEPTED ? STYLE(page, "1;32") : STYLE(page, "1;31"),
                  verdict_name(verdict), STYLE(page, "0"));
}

void print_heading(struct page *page, const char *heading) {
    buffer_printf(page->out, "\n%s%s%s\n", STYLE(page, "1"), heading, STYLE(page, "0"));
}

/* Shows `width` bytes from `first` on. Returns whether that is not all. */
static bool print_line(struct buffer *out, struct span line, size_t first, size_t width) {
    size_t length = span_length(line);
    size_t end = min_size(length, first + width);
    first = min_size(first, length);
    buffer_append_text(out, first > 0 ? "    ..." : "    ");
    append_shown(out, (struct span){line.start + first, line.start + end}, "\t");
    buffer_append_text(out, end < length ? "..." : "");
    buffer_printf(out, end - first < length ? " (%zu in all)\n" : "\n", length);
    return end - first < length;
}

bool print_block(struct page *page, const char *heading, struct span text, struct window window) {
    struct buffer *out = page->out;
    size_t top = window.line < window.lines ? 0 : window.line - window.lines / 2;
    size_t left = window.column < window.width ? 0 : window.column - window.width / 2;
    bool was_cut = false;
    print_heading(page, heading);
    buffer_append_text(out, span_is_empty(text) ? "    (nothing)\n" : "");
    if (top > 0) {
        buffer_printf(out, "    ... (from line %zu)\n", top + 1);
    }
    size_t count = 0;
    for (; !span_is_empty(text); count++) {
        struct span line = span_trim_end(span_cut(&text, '\n'), "\r");
        bool is_marked = count == window.line && window.column > 0;
        if (count < top || count >= top + window.lines) {
            was_cut = true;
        } else if (print_line(out, line, is_marked ? left : 0, window.width)) {
            was_cut = true;
            if (is_marked) {
                buffer_printf(out, "    %*s^ character %zu\n",
                              (int)(window.column - left + (left > 0 ? strlen("...") : 0)), "",
                              window.column + 1);
            }
        }
    }
    if (count > top + window.lines) {
        buffer_printf(out, "    ... (%zu lines in all)\n", count);
    }
    return was_cut;
}

struct window around_difference(struct span text, struct span other) {
    struct span rest = text;
    struct span word;
    struct span rival;
    do {
        word = span_take_word(&rest, WHITE_SPACE);
        rival = span_take_word(&other, WHITE_SPACE);
    } while (!span_is_empty(word) && span_equals(word, rival));
    while (!span_is_empty(word) && !span_is_empty(rival) && *word.start == *rival.start) {
        word.start++, rival.start++;
    }
    struct window window = FROM_THE_START;
    for (const char *at = text.start; at < word.start; at++) {
        window.line += *at == '\n';
        window.column = *at == '\n' ? 0 : window.column + 1;
    }
    return window;
}
