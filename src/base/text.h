/* UTF-8, and users' bytes made safe to show. */
#pragma once

#include "base/span.h"

/* Reads the character that starts a non-empty span. Returns its length, or 0 if it is malformed. */
size_t utf8_decode(struct span span, uint32_t *code);

/* Writes one to four bytes and returns how many. */
size_t utf8_encode(uint32_t code, char *out);

struct excerpt {
    char text[80];
};

/* The start of `span` as printable UTF-8. Control characters and broken bytes become escapes such
 * as \x00, and a cut shows as "...". Use it in place: printf("%s", excerpt(span).text). */
struct excerpt excerpt(struct span span);
