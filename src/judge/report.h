/* What the judge has to say: as text, as a class's table, and as JSON. */
#pragma once

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/util.h"
#include "judge/state.h"

/* Amounts as the judge writes them. Both round up, so that an amount over a limit never looks equal
 * to it. */

/* "64 MB" or "1.5 MB". A megabyte is 2^20 bytes, as in contests. */
static inline struct phrase in_megabytes(size_t bytes) {
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%g MB", (double)divide_up(10 * bytes, MIB) / 10);
    return phrase;
}

/* "0.025 s", "1.25 s" or "14.3 s". */
static inline struct phrase in_seconds(int64_t ns) {
    struct phrase phrase;
    size_t milliseconds = divide_up((size_t)ns, NS_PER_MS);
    size_t unit = milliseconds < 1000 ? 1 : milliseconds < 10000 ? 10 : 100;
    snprintf(phrase.text, sizeof phrase.text, "%g s", (double)round_up(milliseconds, unit) / 1000);
    return phrase;
}

/* A program's bytes are shown as text: all but the controls in `kept` become escapes. */
void append_shown(struct buffer *out, struct span text, const char *kept);

/* The part of a text that is shown. */
struct window {
    size_t lines, width;
    size_t line, column; /* from 0: a place that must be in view */
};

/* Before the trial: what is to be run, and the limits. */
void report_opening(const struct judge *judge, struct buffer *out);
void report_class_opening(const struct judge_settings *settings, size_t count, struct buffer *out);

/* It needs a verdict. */
void report_as_text(const struct judge *judge, bool in_colour, struct buffer *out);

struct file_table {
    int width; /* of the first column */
    bool in_colour;
};

/* Call it for each file before anything is printed. */
void table_fit(struct file_table *table, const char *file);

void table_print_head(struct file_table *table, struct buffer *out);
void table_print_row(const struct file_table *table, const char *file, const struct judge *judge,
                     struct buffer *out);
void table_print_unjudged(const struct file_table *table, const char *file, const char *why,
                          struct buffer *out);

/* It needs a verdict. `file` is the name within a folder, or NULL. */
void report_as_json(const struct judge *judge, const char *file, struct buffer *out);

/* For a file of a folder that got no verdict. */
void report_unjudged_as_json(const char *file, const char *why, struct buffer *out);
