#include "input/tidy.h"

#include <unictype.h>

#include "base/stop.h"
#include "base/text.h"
#include "base/util.h"
#include "input/lines.h"

#define CTRL_Z "\x1a"

static bool blank_out(char *text, struct span part) {
    memset(text + (part.start - text), ' ', span_length(part));
    return !span_is_empty(part);
}

/* Returns the new length. It only shrinks, as those characters all take more than a byte. */
static size_t replace_odd_spaces(char *text, size_t length) {
    char *out = text;
    for (struct span rest = {text, text + length}; !span_is_empty(rest) && !should_stop();) {
        size_t plain = 0;
        while (plain + 8 <= span_length(rest) &&
               !(load_le64(rest.start + plain) & each_byte(0x80))) {
            plain += 8;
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

bool tidy_indents(char *text, size_t length) {
    struct span rest = {text, text + length};
    bool changed = false;
    bool has_tabs = span_find(rest, '\t');
    for (struct span line; has_tabs && lines_next(&rest, &line);) {
        struct span inner = span_trim(line, " \t");
        changed |=
            !span_find(inner, '\t') && blank_out(text, (struct span){line.start, inner.start});
    }
    return changed;
}

static bool blank_fences(char *text, struct span rest) {
    bool changed = false;
    bool has_fence = span_find(rest, '`');
    for (struct span line; has_fence && lines_next(&rest, &line);) {
        struct span language = span_skip(span_skip(line, "`"), " ");
        bool is_fence = span_starts_with(line, "```") &&
                        (span_is_empty(language) ||
                         (is_letter(*language.start) && span_is_made_of(language, "+#-")));
        changed |= is_fence && blank_out(text, line);
    }
    return changed;
}

bool tidy(char *text, size_t *length) {
    struct span whole = {text, text + replace_odd_spaces(text, *length)};
    struct span visible = span_trim_end(whole, WHITE_SPACE);
    bool changed = span_length(whole) < *length;
    changed |= blank_out(text, (struct span){span_trim_end(visible, CTRL_Z).end, visible.end});
    changed |= blank_fences(text, whole);
    if (changed) {
        text[ *length = span_length(whole)] = '\0';
    }
    return changed;
}
