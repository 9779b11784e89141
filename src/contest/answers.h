/* Extracting a program's answers from its output, in each layout that the program may have used. */
#pragma once

#include "contest/contest.h"

#define MAX_NUMBERS 2

struct answer {
    struct span numbers[MAX_NUMBERS]; /* those that it lacks are empty */
};

enum layout {
    LAYOUT_BARE,         /* the lines that have an answer's count of numbers, and nothing else */
    LAYOUT_PLAUSIBLE,    /* those of them that could be answers */
    LAYOUT_ODD,          /* the first of them, the third, and so on */
    LAYOUT_EVEN,         /* the others */
    LAYOUT_AFTER_TEXT,   /* the last numbers of each line, as in "Case 1: 101" */
    LAYOUT_BEFORE_TEXT,  /* the first, as in "101 (3 ms)" */
    LAYOUT_TOKEN_STREAM, /* all numbers in order, whatever line they are on */
    LAYOUT_WITH_BLANKS,  /* the bare lines, and empty ones as empty answers */
    LAYOUTS,
};

/* Text of one kind that is no answer: how often it comes, and the first of it. */
struct extra_text {
    size_t count;
    struct span text;
    size_t line; /* from 1 */
};

/* The output as it reads in one layout. */
struct answers {
    size_t count;
    struct buffer kept; /* the first of them, as `struct answer` */
    struct extra_text labels, other_lines;
};

struct readings {
    struct answers in[LAYOUTS];
    size_t lines;              /* that are not empty */
    size_t numbers;            /* in all */
    bool starts_bare;          /* the first line with a number in it is a bare answer */
    bool has_other_candidates; /* a line that is not bare ends in what could be an answer */
    bool is_uniform;           /* all lines end so, and are alike but for their numbers */
};

/* Reads `output`, which starts on line `first_line`. Of each layout it keeps `max` answers. */
void answers_read(struct readings *readings, const struct contest *contest, struct memory *memory,
                  struct span output, size_t first_line, size_t max);

static inline const struct answer *answer_at(const struct answers *answers, size_t index) {
    return (const struct answer *)answers->kept.data + index;
}

static inline bool answer_equals(const struct answer *a, const struct answer *b) {
    return span_equals(a->numbers[0], b->numbers[0]) && span_equals(a->numbers[1], b->numbers[1]);
}

/* All of it, as it stands in the output. */
static inline struct span answer_text(const struct answer *answer) {
    const struct span *last = &answer->numbers[!span_is_empty(answer->numbers[1])];
    return (struct span){answer->numbers[0].start, last->end};
}
