#include "puzzles/walkout/read/cells.h"

#include "base/util.h"

#define MAX_LENGTH (SPELLING_WORDS * sizeof(uint64_t))

void spellings_learn(struct spellings *spellings, bool digit, struct span cell, const char *end) {
    struct spelling *learnt = digit ? &spellings->one : &spellings->zero;
    struct spelling *other = digit ? &spellings->zero : &spellings->one;
    size_t length = span_length(cell);
    if (length > MAX_LENGTH || (size_t)(end - cell.start) < MAX_LENGTH) {
        return;
    }
    learnt->length = length;
    for (size_t i = 0; i < SPELLING_WORDS; i++) {
        size_t bytes = length - min_size(length, 8 * i);
        learnt->masks[i] = bytes < 8 ? ~(UINT64_MAX << 8 * bytes) : UINT64_MAX;
        learnt->words[i] = load_le64(cell.start + 8 * i) & learnt->masks[i];
    }
    if (other->length == 0) {
        *other = (struct spelling){length, .words = {1}}; /* which nothing matches */
    }
}

static inline bool is_spelt(const struct spelling *spelling, const char *at, size_t words) {
    uint64_t differing = 0;
    for (size_t i = 0; i < words; i++) {
        differing |= (load_le64(at + 8 * i) & spelling->masks[i]) ^ spelling->words[i];
    }
    return !differing;
}

static inline size_t take(const struct spellings *restrict spellings, struct span *rest,
                          uint64_t *restrict bits, size_t max, size_t words) {
    if (span_length(*rest) < 8 * words) {
        return 0;
    }
    const char *at = rest->start;
    const char *last = rest->end - 8 * words;
    size_t zero_length = spellings->zero.length;
    size_t extra = spellings->one.length - zero_length;
    size_t count = 0;
    uint64_t word = 0;
    for (; count < max && at <= last; count++) {
        size_t is_one = is_spelt(&spellings->one, at, words);
        if (is_one + is_spelt(&spellings->zero, at, words) == 0) {
            break;
        }
        word |= (uint64_t)is_one << count;
        /* With both of one length, the CPU need not wait for this cell to find the next. */
        at += extra == 0 ? zero_length : zero_length + (extra & -is_one);
    }
    rest->start = at;
    *bits = word;
    return count;
}

size_t spellings_match(const struct spellings *spellings, struct span *rest, uint64_t *bits,
                       size_t max) {
    size_t words = divide_up(max_size(spellings->zero.length, spellings->one.length), 8);
    switch (words) { /* a constant gives each common length its own tight loop */
    case 0:
        return 0;
    case 1:
        return take(spellings, rest, bits, max, 1);
    case 2:
        return take(spellings, rest, bits, max, 2);
    default:
        return take(spellings, rest, bits, max, words);
    }
}
