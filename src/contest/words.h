/* Comparing two outputs as text. */
#pragma once

#include "base/span.h"

size_t count_words(struct span text);

/* Whether they are the same but for white space between words. This decides what is right. */
bool same_words(struct span a, struct span b);

/* Whether they also have their words on the same lines, empty ones aside. */
bool same_lines(struct span a, struct span b);

/* Whether they are the same once the bytes in `ignored` are taken out. */
bool same_but_for(struct span a, struct span b, const char *ignored);

/* `text` up to the end of a copy of the words of `original`, if that starts at its first number and
 * ends a line. Otherwise it is empty. */
struct span echoed_prefix(struct span text, struct span original);

/* Whether `start`, which may end within a word, could go on to have the same words as `whole`. */
bool starts_alike(struct span whole, struct span start);
