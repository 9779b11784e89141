#include "base/text.h"

#include <stdio.h>

size_t utf8_decode(struct span span, uint32_t *code) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)span.start;
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > span_length(span)) {
        return 0;
    }
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (value < smallest[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) {
        return 0;
    }
    *code = value;
    return length;
}

size_t utf8_encode(uint32_t code, char *out) {
    static const uint8_t lead[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3f));
    }
    out[0] = (char)(lead[length] | code);
    return length;
}

/* Controls, odd spaces, and the marks that hide or reorder the text around them. */
static bool is_invisible(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || (code >= 0x2000 && code <= 0x200f) ||
           (code >= 0x2028 && code <= 0x202f) || (code >= 0x2060 && code <= 0x206f) ||
           code == 0xfeff;
}

struct excerpt excerpt(struct span span) {
    struct excerpt out;
    char *at = out.text;
    const char *full = out.text + sizeof out.text - sizeof "\\u0000...";
    while (!span_is_empty(span) && at <= full) {
        uint32_t code = 0;
        size_t length = utf8_decode(span, &code);
        if (length > 0 && !is_invisible(code)) {
            at = mempcpy(at, span.start, length);
        } else if (length > 1) {
            at += snprintf(at, sizeof "\\u0000", "\\u%04x", code & 0xffff);
        } else {
            at += snprintf(at, sizeof "\\x00", "\\x%02x", (uint8_t)*span.start);
            length = 1;
        }
        span.start += length;
    }
    snprintf(at, sizeof "...", "%s", span_is_empty(span) ? "" : "...");
    return out;
}
