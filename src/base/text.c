#include "base/text.h"

#include <stdio.h>
#include <unictype.h>
#include <unistr.h>

size_t utf8_decode(struct span span, uint32_t *code) {
    int length = u8_mbtoucr(code, (const uint8_t *)span.start, span_length(span));
    return length > 0 ? (size_t)length : 0;
}

bool is_text(struct span span) {
    return !span_find(span, '\0') && !u8_check((const uint8_t *)span.start, span_length(span));
}

bool is_any_letter(uint32_t code) {
    return uc_is_general_category(code, UC_LETTER);
}

/* Controls, odd spaces, and the marks that hide or reorder the text around them. */
static bool is_invisible(uint32_t code) {
    const uint32_t categories = UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf | UC_CATEGORY_MASK_Z;
    return code != ' ' && uc_is_general_category_withtable(code, categories);
}

char *show_character(struct span *rest, char *out) {
    uint32_t code = (uint8_t)*rest->start;
    bool plain = code >= ' ' && code <= '~'; /* as is every request's method and path */
    size_t length = plain ? 1 : utf8_decode(*rest, &code);
    const char *start = rest->start;
    rest->start += length > 0 ? length : 1;
    if (plain || (length > 0 && !is_invisible(code))) {
        return mempcpy(out, start, length);
    }
    char escape[sizeof "\\u00000"];
    int count = length > 1 ? snprintf(escape, sizeof escape, "\\u%04x", code & 0xfffff)
                           : snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)*start);
    return mempcpy(out, escape, (size_t)count);
}

struct excerpt excerpt(struct span span) {
    struct excerpt out;
    char *at = out.text;
    const char *full = out.text + sizeof out.text - sizeof "\\u00000...";
    while (!span_is_empty(span) && at <= full) {
        at = show_character(&span, at);
    }
    stpcpy(at, span_is_empty(span) ? "" : "...");
    return out;
}

char *print_fixed(char *out, uint64_t value, unsigned decimals) {
    char digits[20];
    unsigned count = 0;
    for (; value > 0 || count <= decimals; value /= 10) {
        digits[count++] = (char)('0' + value % 10);
    }
    while (count > 0) {
        if (count == decimals) {
            *out++ = '.';
        }
        *out++ = digits[--count];
    }
    *out = '\0';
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
