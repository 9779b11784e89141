/* Comparing outputs. */
#pragma once

#include "judge/judge.h"

/* Whether two outputs are the same but for white space. */
bool same_words(struct span a, struct span b);

/* Whether they also have their words on the same lines, empty ones aside. */
bool same_lines(struct span a, struct span b);

/* Whether `start`, which may end within a word, could go on to have the same words as `whole`. */
bool starts_alike(struct span whole, struct span start);

/* Writes the diagnosis of a wrong answer. */
void diagnose_answer(struct judge *judge);
