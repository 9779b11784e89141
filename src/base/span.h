/* A borrowed run of bytes. It may hold NULs and need not end in one.
 *
 * These have a checkpoint, so inside a catch they may be preempted or unwind: span_search,
 * span_skip, span_trim_end, span_trim, span_is_made_of, span_take_word, span_take_number and
 * span_to_number. The other functions have none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#define WHITE_SPACE " \t\r\n\v\f"

struct span {
    const char *start, *end;
};

static inline struct span span_of(const char *text) {
    return (struct span){text, text + strlen(text)};
}

static inline size_t span_length(struct span span) {
    return (size_t)(span.end - span.start);
}

static inline bool span_is_empty(struct span span) {
    return span.start == span.end;
}

static inline bool span_equals(struct span a, struct span b) {
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

static inline const char *span_find(struct span span, char byte) {
    /* The mask changes nothing, but shows gcc 14 that the length is not negative. */
    return memchr(span.start, byte, span_length(span) & PTRDIFF_MAX);
}

/* Where `text` first stands, or NULL. */
const char *span_search(struct span span, const char *text);

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static inline bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* Like strchr, but a NUL is in no set. */
static inline bool is_one_of(char byte, const char *set) {
    for (; *set; set++) {
        if (*set == byte) {
            return true;
        }
    }
    return false;
}

/* Each drops the bytes that are in `set`: from the start, from the end, or from both. */
struct span span_skip(struct span span, const char *set);
struct span span_trim_end(struct span span, const char *set);
struct span span_trim(struct span span, const char *set);

static inline bool span_starts_with(struct span span, const char *prefix) {
    size_t length = strlen(prefix);
    return span_length(span) >= length && memcmp(span.start, prefix, length) == 0;
}

static inline bool span_starts_with_nocase(struct span span, const char *prefix) {
    size_t length = strlen(prefix);
    return span_length(span) >= length && strncasecmp(span.start, prefix, length) == 0;
}

/* Whether the span is `word`, in any letter case. */
static inline bool span_equals_nocase(struct span span, const char *word) {
    size_t length = strlen(word);
    return span_length(span) == length && strncasecmp(span.start, word, length) == 0;
}

/* Whether it is one of `words`, written as "a|b|c". Tells which, unless `index` is NULL. */
bool span_is_among(struct span span, const char *words, size_t *index);

/* Whether it is not empty, and holds only ASCII letters, digits and `punctuation`. */
bool span_is_made_of(struct span span, const char *punctuation);

/* Returns what stands before the first `separator`, or all, and moves `rest` past both. */
struct span span_cut(struct span *rest, char separator);

/* Takes the next run of bytes that are not in `gaps`. It is empty if there is none. */
struct span span_take_word(struct span *rest, const char *gaps);

/* Takes the decimal digits off the start of `rest`. Fails if there are none or they overflow. */
bool span_take_number(struct span *rest, uint64_t *value);

/* Reads a span that is one such number and nothing else. */
bool span_to_number(struct span span, uint64_t *value);
