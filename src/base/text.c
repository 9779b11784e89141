#include "base/text.h"

#include <stdio.h>
#include <unictype.h>
#include <unistr.h>

size_t utf8_decode(struct span span, uint32_t *code) {
    int length = u8_mbtoucr(code, (const uint8_t *)span.start, span_length(span));
    return length > 0 ? (size_t)length : 0;
}

bool is_any_letter(uint32_t code) {
    return uc_is_general_category(code, UC_LETTER);
}

/* Controls, odd spaces, and the marks that hide or reorder the text around them. */
static bool is_invisible(uint32_t code) {
    const uint32_t categories = UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf | UC_CATEGORY_MASK_Z;
    return code != ' ' && uc_is_general_category_withtable(code, categories);
}

struct excerpt excerpt(struct span span) {
    struct excerpt out;
    char *at = out.text;
    const char *full = out.text + sizeof out.text - sizeof "\\u00000...";
    while (!span_is_empty(span) && at <= full) {
        if (*span.start >= ' ' && *span.start <= '~') { /* every request's method and path */
            *at++ = *span.start++;
            continue;
        }
        uint32_t code = 0;
        size_t length = utf8_decode(span, &code);
        if (length > 0 && !is_invisible(code)) {
            at = mempcpy(at, span.start, length);
        } else if (length > 1) {
            at += snprintf(at, sizeof "\\u00000", "\\u%04x", code & 0xfffff);
        } else {
            at += snprintf(at, sizeof "\\x00", "\\x%02x", (uint8_t)*span.start);
            length = 1;
        }
        span.start += length;
    }
    snprintf(at, sizeof "...", "%s", span_is_empty(span) ? "" : "...");
    return out;
}

void phrase_add(struct phrase *phrase, const char *item, bool is_last, const char *last_joint) {
    size_t length = strlen(phrase->text);
    const char *joint = length == 0 ? "" : is_last ? last_joint : ", ";
    snprintf(phrase->text + length, sizeof phrase->text - length, "%s%s", joint, item);
}

struct phrase phrase_of_list(const char *const *items, const char *last_joint) {
    struct phrase phrase = {""};
    for (; *items; items++) {
        phrase_add(&phrase, *items, !items[1], last_joint);
    }
    return phrase;
}
