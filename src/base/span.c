#include "base/span.h"

#include <strings.h>

#include "base/unwind.h"
#include "base/util.h"

/* A long stretch to drop is nearly always one byte over and over, which goes eight at a time. */
static bool is_run(const char *eight) {
    return load_le64(eight) == each_byte((uint8_t)*eight);
}

const char *span_search(struct span span, const char *text) {
    size_t length = strlen(text);
    for (;; span.start += BYTES_BETWEEN_CHECKPOINTS) {
        checkpoint();
        size_t piece = min_size(span_length(span), BYTES_BETWEEN_CHECKPOINTS + length);
        const char *found = memmem(span.start, piece, text, length);
        if (found || piece == span_length(span)) {
            return found;
        }
    }
}

struct span span_skip(struct span span, const char *set) {
    while (span.start < span.end && is_one_of(*span.start, set)) {
        checkpoint();
        span.start += span_length(span) >= 8 && is_run(span.start) ? 8 : 1;
    }
    return span;
}

struct span span_trim_end(struct span span, const char *set) {
    while (span.start < span.end && is_one_of(span.end[-1], set)) {
        checkpoint();
        span.end -= span_length(span) >= 8 && is_run(span.end - 8) ? 8 : 1;
    }
    return span;
}

struct span span_trim(struct span span, const char *set) {
    return span_trim_end(span_skip(span, set), set);
}

bool span_is_among(struct span span, const char *words, size_t *index) {
    size_t length = span_length(span);
    for (size_t i = 0; *words; i++) {
        const char *end = strchrnul(words, '|');
        if ((size_t)(end - words) == length && strncasecmp(span.start, words, length) == 0) {
            if (index) {
                *index = i;
            }
            return true;
        }
        words = end + (*end != '\0');
    }
    return false;
}

bool span_is_made_of(struct span span, const char *punctuation) {
    for (const char *at = span.start; at < span.end; at++) {
        checkpoint();
        if (!is_letter(*at) && !is_digit(*at) && !is_one_of(*at, punctuation)) {
            return false;
        }
    }
    return !span_is_empty(span);
}

struct span span_cut(struct span *rest, char separator) {
    const char *found = span_find(*rest, separator);
    struct span head = {rest->start, found ? found : rest->end};
    rest->start = found ? found + 1 : rest->end;
    return head;
}

struct span span_take_word(struct span *rest, const char *gaps) {
    *rest = span_skip(*rest, gaps);
    const char *start = rest->start;
    while (rest->start < rest->end && !is_one_of(*rest->start, gaps)) {
        checkpoint();
        rest->start++;
    }
    return (struct span){start, rest->start};
}

bool span_take_number(struct span *rest, uint64_t *value) {
    uint64_t number = 0;
    const char *at = rest->start;
    for (; at < rest->end && is_digit(*at); at++) {
        checkpoint();
        if (__builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, *at - '0', &number)) {
            return false;
        }
    }
    if (at == rest->start) {
        return false;
    }
    rest->start = at;
    *value = number;
    return true;
}

bool span_to_number(struct span span, uint64_t *value) {
    uint64_t number;
    if (!span_take_number(&span, &number) || !span_is_empty(span)) {
        return false;
    }
    *value = number;
    return true;
}
