#include "judge/program/errors.h"

#define LINES_REMEMBERED 8 /* a recursion goes round this many places at most */
#define MIN_FOLDED_LINES 3
#define WAY_BACK "/" TEST_FOLDER "/.."

void errors_copy(const struct run *run, struct buffer *out) {
    struct span rest = run_errors(run);
    size_t length = strlen(run->folder);
    for (const char *at; length > 0 && (at = span_search(rest, run->folder));) {
        buffer_append(out, rest.start, (size_t)(at - rest.start));
        rest.start = at + length;
        rest.start += span_starts_with(rest, WAY_BACK) ? strlen(WAY_BACK) : 0;
        rest.start += span_starts_with(rest, "/");
    }
    buffer_append(out, rest.start, span_length(rest));
}

/* Sanitizers and debuggers number their frames, as in "#12 0x55d0 in visit". */
static struct span without_frame_number(struct span line) {
    struct span bare = span_skip(line, " ");
    return span_starts_with(bare, "#") ? span_skip(bare, "#0123456789") : line;
}

struct recent_lines {
    struct span lines[LINES_REMEMBERED];
    size_t count;
};

static bool is_recent(const struct recent_lines *recent, struct span line) {
    for (size_t i = 0; i < min_size(recent->count, LINES_REMEMBERED); i++) {
        if (span_equals(recent->lines[i], without_frame_number(line))) {
            return true;
        }
    }
    return false;
}

/* Returns how many lines it wrote. */
static size_t fold(struct span rest, struct buffer *out) {
    struct recent_lines recent = {0};
    size_t written = 0;
    for (; !span_is_empty(rest); written++) {
        struct span after = rest;
        size_t repeats = 0;
        for (struct span next = rest;
             !span_is_empty(next) && is_recent(&recent, span_cut(&next, '\n')); after = next) {
            repeats++;
        }
        if (repeats >= MIN_FOLDED_LINES) {
            buffer_printf(out, "... (%zu more lines like those above)\n", repeats);
            rest = after;
            continue;
        }
        struct span line = span_cut(&rest, '\n');
        buffer_append(out, line.start, (size_t)(rest.start - line.start));
        if (repeats == 0) {
            recent.lines[recent.count++ % LINES_REMEMBERED] = without_frame_number(line);
        }
    }
    return written;
}

void errors_shorten(struct span errors, size_t head, size_t tail, struct buffer *out) {
    struct buffer folded = {.memory = out->memory};
    size_t count = fold(errors, &folded);
    struct span rest = buffer_span(&folded);
    for (size_t i = 0; i < count; i++) {
        const char *start = span_cut(&rest, '\n').start;
        if (i < head || i + tail >= count) {
            buffer_append(out, start, (size_t)(rest.start - start));
        } else if (i == head) {
            buffer_append_text(out, LINE_LEFT_OUT);
        }
    }
    buffer_clear(&folded);
}

size_t errors_find_line(struct span errors, const struct trace_format *trace, const char *file) {
    const char *opening = trace->opening ? span_search(errors, trace->opening) : NULL;
    if (!opening) {
        return 0;
    }
    uint64_t line = 0;
    struct span rest = {opening + strlen(trace->opening), errors.end};
    for (const char *at; (line == 0 || trace->innermost_last) && (at = span_search(rest, file));) {
        rest.start = at + strlen(file);
        /* A library's file may have the same name, but then it has a folder before it. */
        bool is_whole = is_one_of(at[-1], " (\"") || (at[-1] == '/' && is_one_of(at[-2], "/."));
        if (is_whole && span_starts_with(rest, trace->before_line)) {
            rest.start += strlen(trace->before_line);
            span_take_number(&rest, &line);
        }
    }
    return line;
}

struct span errors_line_with(struct span errors, const char *text) {
    const char *at = span_search(errors, text);
    if (!at) {
        return (struct span){errors.end, errors.end};
    }
    const char *above = memrchr(errors.start, '\n', (size_t)(at - errors.start));
    errors.start = above ? above + 1 : errors.start;
    return span_cut(&errors, '\n');
}

struct span errors_find_message(struct span errors, const struct trace_format *trace) {
    struct span line = trace->opening ? errors_line_with(errors, trace->opening) : span_of("");
    if (span_is_empty(line) || line.end[-1] != ':') {
        return line;
    }
    /* That line only announces it, and the frames between are indented. */
    struct span rest = {line.end, errors.end};
    span_cut(&rest, '\n');
    do {
        line = span_cut(&rest, '\n');
    } while (span_starts_with(line, " "));
    return line;
}
