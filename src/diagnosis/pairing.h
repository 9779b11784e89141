/* Which of a program's answers stands for which of the right ones. Were they just counted off, one
 * lost line would make all the later answers look wrong. */
#pragma once

#include "diagnosis/answers.h"

struct pairing {
    struct answers printed;
    const struct answer **given; /* for each right answer, the program's; or NULL */
    size_t paired, equal;        /* how many have one, and how many of those are right */
};

/* Pairs `printed` with `right`. If their counts differ, the shorter is looked for in order within
 * the longer; if it is not all there, one stretch of the longer is taken to have no partners. */
void pairing_make(struct pairing *pairing, struct memory *memory, const struct answers *right);
void pairing_finish(struct pairing *pairing, struct memory *memory);

/* The first right answer with no partner, from 0; or their count. */
size_t pairing_first_missing(const struct pairing *pairing, const struct answers *right);
