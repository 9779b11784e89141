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
 * escape if it is broken or invisible. Returns the end of what it wrote,
 * which is at most 7 bytes. */
char *show_character(struct span *rest, char *out);

struct excerpt {
    char text[80];
};

/* The start of `span` as printable UTF-8. Control characters and broken bytes become escapes such
 * as \x00, and a cut shows as "...". Use it in place: printf("%s", excerpt(span).text). */
struct excerpt excerpt(struct span span);

/* Writes `value` / 10^`decimals` with that many decimals, at most 21 bytes, and a NUL. Returns
 * where the NUL is. Every reply has a dozen such numbers, and printf would take longer than the
 * solver. */
char *print_fixed(char *out, uint64_t value, unsigned decimals);

struct phrase {
    char text[160];
};

/* "a, b or c" from items that end with NULL, where `last_joint` is " or ". It is cut to fit. */
struct phrase phrase_of_list(const char *const *items, const char *last_joint);

/* Adds to a list that is built an item at a time. */
void phrase_add(struct phrase *phrase, const char *item, bool is_last, const char *last_joint);

/* Starts zeroed but for `typed`. */
struct near_miss {
    struct span typed;
    size_t distance;
    char name[64]; /* the nearest so far, or empty */
};

/* A name is near if it takes one slip of the keys to get there, or two for a long one, or if it has
 * all that was typed within it. Letter case does not count, and "-" is as good as "_". */
void near_miss_consider(struct near_miss *miss, struct span name);

/* ' Did you mean "NAME"?' with `prefix` before the name; or nothing. */
struct phrase near_miss_question(const struct near_miss *miss, const char *prefix);
