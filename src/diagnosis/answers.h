/* Getting a program's answers out of its output, in each of the ways that it may have set them out.
 * Here an answer is what the contest wants on one line: a number or two. */
#pragma once

#include "base/buffer.h"

#define MOST_NUMBERS 2

struct answer {
    struct span numbers[MOST_NUMBERS]; /* those that it lacks are empty */
    size_t line;                       /* of the output, from 1 */
};

enum layout {
    LAYOUT_BARE,        /* the lines that hold an answer and nothing else */
    LAYOUT_AFTER_TEXT,  /* the last numbers of each line, as in "Case 1: 101" */
    LAYOUT_BEFORE_TEXT, /* the first, as in "101 (3 ms)" */
    LAYOUT_RUNNING,     /* the numbers in order, whatever line they are on */
    LAYOUT_LIST,        /* the same, whatever stands between them */
    LAYOUT_ANY_TEXT,    /* each line that is not empty, whatever it holds */
    LAYOUT_EACH_LINE,   /* empty ones too */
    LAYOUTS,
};

/* Text of one kind that is no answer: how often it comes, and the first of it. */
struct clutter {
    size_t count;
    struct span text;
    size_t line;
};

struct answers {
    size_t count;
    struct answer *at;
    struct clutter labels, extra_lines;
    struct clutter errors; /* lines that speak of a crash */
    size_t chatter;        /* of the extra lines, those that are not the program's own */
    bool share_lines;      /* the line breaks are not between the answers */
};

/* Each answer has `width` numbers, and none is in the first `echoed` bytes. */
void answers_read(struct answers *answers, struct memory *memory, struct span output, size_t echoed,
                  size_t width, enum layout layout);
void answers_finish(struct answers *answers, struct memory *memory);

void clutter_add(struct clutter *clutter, struct span text, size_t line);

static inline bool answer_equals(const struct answer *a, const struct answer *b) {
    return span_equals(a->numbers[0], b->numbers[0]) && span_equals(a->numbers[1], b->numbers[1]);
}

/* All of it, as it stands in the output. */
static inline struct span answer_text(const struct answer *answer) {
    const struct span *last = &answer->numbers[!span_is_empty(answer->numbers[1])];
    return (struct span){answer->numbers[0].start, last->end};
}
