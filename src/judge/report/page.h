/* The parts of a report for a terminal. */
#pragma once

#include "judge/state.h"

struct page {
    struct buffer *out;
    bool in_colour;
};

/* The part of a text that is shown. */
struct window {
    size_t lines, width;
    size_t line, column; /* from 0: a place that must be in view */
};

#define FROM_THE_START ((struct window){.lines = 16, .width = 72})

/* A window on the place in `text` where its words first differ from those of `other`. */
struct window around_difference(struct span text, struct span other);

void print_verdict(struct page *page, enum verdict verdict);
void print_heading(struct page *page, const char *heading);

/* Shows a program's text under a heading. Returns whether any of it was left out. */
bool print_block(struct page *page, const char *heading, struct span text, struct window window);
