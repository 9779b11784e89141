/* UTF-8, users' bytes made safe to show, and the pieces of messages. */
#pragma once

#include "base/span.h"

/* Reads the character that starts a non-empty span. Returns its length, or 0 if it is malformed. */
size_t utf8_decode(struct span span, uint32_t *code);

/* Whether it is UTF-8 without a NUL. */
bool is_text(struct span span);

/* Whether the character is a letter of any script. Digits, marks and symbols are not. */
bool is_any_letter(uint32_t code);

/* Takes one character off a non-empty `rest`, and writes it as printable UTF-8: itself, or an
 * escape if it is broken or invisible. Returns the end of what it wrote, which is at most 7
 * bytes. */
char *escape_character(struct span *rest, char *out);

struct excerpt {
    char text[80];
};

/* The start of `span` as printable UTF-8. Control characters and broken bytes become escapes such
 * as \x00, and a truncated text ends in "...". Use it in place: printf("%s",
 * excerpt(span).text). */
struct excerpt excerpt(struct span span);

/* Writes `value` / 10^`decimals` with that many decimals, at most 21 bytes, and a NUL. Returns
 * where the NUL is. Every reply has a dozen such numbers, and printf would take longer than the
 * solver. */
char *print_fixed(char *out, uint64_t value, unsigned decimals);

struct phrase {
    char text[160];
};

/* "a, b or c" from items that end with NULL, where `last_separator` is " or ". It is truncated to
 * fit. */
struct phrase phrase_of_list(const char *const *items, const char *last_separator);

/* Adds to a list that is built an item at a time. */
void phrase_add(struct phrase *phrase, const char *item, bool is_last, const char *last_separator);

/* Finds the name for "Did you mean". Starts zeroed but for `typed`. */
struct suggestion {
    struct span typed;
    size_t distance;
    char name[64]; /* the nearest so far, or empty */
};

/* Offers a known name as the suggestion. A name qualifies if its edit distance from the typed text
 * is 1, or 2 for a long name, or if it contains that text. Letter case is ignored, and "-" equals
 * "_". */
void suggestion_consider(struct suggestion *suggestion, struct span name);

/* ' Did you mean "NAME"?' with `prefix` before the name; or nothing. */
struct phrase suggestion_question(const struct suggestion *suggestion, const char *prefix);
