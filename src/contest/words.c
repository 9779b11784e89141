#include "contest/words.h"

#include "base/unwind.h"

size_t count_words(struct span text) {
    size_t count = 0;
    while (!span_is_empty(span_take_word(&text, WHITE_SPACE))) {
        count++;
    }
    return count;
}

bool same_words(struct span a, struct span b) {
    for (;;) {
        struct span word = span_take_word(&a, WHITE_SPACE);
        if (!span_equals(word, span_take_word(&b, WHITE_SPACE))) {
            return false;
        }
        if (span_is_empty(word)) {
            return true;
        }
    }
}

bool same_lines(struct span a, struct span b) {
    while ((!span_is_empty(a) || !span_is_empty(b))) {
        checkpoint();
        a = span_skip(a, WHITE_SPACE);
        b = span_skip(b, WHITE_SPACE);
        if (!same_words(span_cut(&a, '\n'), span_cut(&b, '\n'))) {
            return false;
        }
    }
    return true;
}

bool same_but_for(struct span a, struct span b, const char *ignored) {
    for (;; a.start++, b.start++) {
        checkpoint();
        a = span_skip(a, ignored);
        b = span_skip(b, ignored);
        if (span_is_empty(a) || span_is_empty(b) || *a.start != *b.start) {
            break;
        }
    }
    return span_is_empty(a) && span_is_empty(b);
}

struct span echoed_prefix(struct span text, struct span original) {
    struct span none = {text.start, text.start};
    struct span rest = span_skip(text, WHITE_SPACE);
    while (!span_is_empty(rest) && !is_digit(*rest.start)) {
        checkpoint();
        span_take_word(&rest, WHITE_SPACE); /* of a command or a prompt */
        rest = span_skip(rest, WHITE_SPACE);
    }
    const char *end = text.start;
    for (struct span word; !span_is_empty(word = span_take_word(&original, WHITE_SPACE));) {
        struct span copy = span_take_word(&rest, WHITE_SPACE);
        if (!span_equals(word, copy)) {
            return none;
        }
        end = copy.end;
    }
    rest = span_skip((struct span){end, text.end}, " \t\r");
    bool ends_line = span_is_empty(rest) || *rest.start == '\n';
    return ends_line ? (struct span){text.start, end} : none;
}

bool starts_alike(struct span whole, struct span start) {
    for (struct span word; !span_is_empty(word = span_take_word(&start, WHITE_SPACE));) {
        struct span right = span_take_word(&whole, WHITE_SPACE);
        if (word.end == start.end && span_length(right) > span_length(word)) {
            right.end = right.start + span_length(word);
        }
        if (!span_equals(word, right)) {
            return false;
        }
    }
    return true;
}
