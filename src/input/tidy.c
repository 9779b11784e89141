#include "input/tidy.h"

#include <unictype.h>

#include "base/text.h"
#include "base/unwind.h"
#include "base/util.h"
#include "input/lines.h"

#define CTRL_Z "\x1a"

static void blank_out(char *text, struct span part) {
    fill_bytes(text + (part.start - text), ' ', span_length(part));
}

/* With no early exit, the compiler takes many bytes at once. */
static inline bool is_ascii(const char *bytes, size_t count) {
    uint64_t all = 0;
    for (size_t i = 0; i < count; i += 8) {
        all |= load_le64(bytes + i);
    }
    return !(all & each_byte(0x80));
}

/* Returns the new length. It only shrinks, as those characters all take more than a byte. */
static size_t replace_odd_spaces(char *text, size_t length) {
    char *out = text;
    for (struct span rest = {text, text + length}; !span_is_empty(rest);) {
        checkpoint();
        size_t plain = 0;
        while (plain + 64 <= span_length(rest) && is_ascii(rest.start + plain, 64)) {
            checkpoint();
            plain += 64;
        }
        uint32_t code = 0;
        size_t taken = plain > 0 || !(*rest.start & 0x80) ? max_size(plain, 1)
                                                          : max_size(1, utf8_decode(rest, &code));
        if (code >= 0x80 && uc_is_general_category(code, UC_SPACE_SEPARATOR)) {
            *out++ = ' ';
        } else if (code != 0x200b && code != 0x2060 && code != 0xfeff) { /* which have no width */
            out = (out == rest.start ? out : (char *)memmove(out, rest.start, taken)) + taken;
        }
        rest.start += taken;
    }
    return (size_t)(out - text);
}

static bool has_tab_between(struct span line) {
    return span_find(span_trim(line, " \t"), '\t');
}

/* Where tabs separate cells, those before a lone field may be empty cells: a margin, and a
 * corner. */
void tidy_indents(char *text, size_t length) {
    struct span rest = {text, text + (memchr(text, '\t', length) ? length : 0)};
    struct span line;
    size_t max_empty = 0;
    for (struct span ahead = rest; max_empty == 0 && lines_next(&ahead, &line);) {
        max_empty =
            has_tab_between(line) ? (size_t)(span_skip(line, "\t").start - line.start) + 1 : 0;
    }
    while (lines_next(&rest, &line)) {
        struct span indent = {line.start, span_skip(line, " \t").start};
        if (!has_tab_between(line) &&
            (span_length(indent) > max_empty || fields_of(span_trim(line, " \t")).separator)) {
            blank_out(text, indent);
        }
    }
}

static void blank_fences(char *text, struct span rest) {
    bool has_fence = span_find(rest, '`');
    for (struct span line; has_fence && lines_next(&rest, &line);) {
        struct span language = span_skip(span_skip(line, "`"), " ");
        if (span_starts_with(line, "```") &&
            (span_is_empty(language) ||
             (is_letter(*language.start) && span_is_made_of(language, "+#-")))) {
            blank_out(text, line);
        }
    }
}

size_t tidy(char *text, size_t length) {
    struct span whole = {text, text + replace_odd_spaces(text, length)};
    struct span visible = span_trim_end(whole, WHITE_SPACE);
    blank_out(text, (struct span){span_trim_end(visible, CTRL_Z).end, visible.end});
    blank_fences(text, whole);
    /* Between brackets, tabs are as good as spaces. */
    struct span first = span_skip(whole, WHITE_SPACE);
    if (!span_starts_with(first, "{") && !span_starts_with(first, "[")) {
        tidy_indents(text, span_length(whole));
    }
    return span_length(whole);
}

bool break_at_slashes(char *text, size_t length) {
    bool is_one_line = !has_line_break(span_trim((struct span){text, text + length}, WHITE_SPACE));
    for (char *at = text; is_one_line && (at = memchr(at, '/', length - (size_t)(at - text)));) {
        checkpoint();
        *at = '\n';
    }
    return is_one_line;
}
