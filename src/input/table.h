/* Lines of cells, and what people and programs put around them:
 *
 *     Level 3                  a title
 *     # made by hand           a comment
 *     ;  ;a;b;c                a margin of empty cells, and a header with an empty corner
 *     ; 0;0;1;1                an index
 *     Input: 0 1 1             a label
 *
 * One rule decides them all: a line or a column is taken for labels only where it cannot be cells,
 * not even cells with one typo in them. This finds them, and reads the lines below. Each puzzle
 * then checks that the prose holds no data of its own. */
#pragma once

#include "input/lines.h"
#include "input/reader.h"

/* What a puzzle's cells can be. */
struct cell_rules {
    uint64_t min, max;
    const char *labels; /* the words that may stand before the first row, as in "input|grid" */
    size_t width;       /* of every row; 0 for any, and then digits need nothing between them */
};

enum index_kind {
    INDEX_NONE,
    INDEX_COUNTING,
    INDEX_ANY, /* the header leaves no doubt that it is there */
};

struct table {
    struct span rest;
    struct span prose;  /* the titles and comments above the data; or empty */
    struct span header; /* or empty */
    size_t margin;      /* empty cells at the start of each line */
    size_t columns;     /* that the header lists; 0 without one */
    enum index_kind index;
    size_t next_index;
    char separator; /* of the margin and the index */
};

/* Whether its lines hold nothing but cells. */
static inline bool table_is_bare(const struct table *table) {
    return !table->margin && table->index == INDEX_NONE;
}

/* Takes the margin and the index off a line that came from `rest`, and checks them. */
bool table_strip(struct reader *reader, struct table *table, struct span *line);

/* Takes the next line, without its margin, for looking ahead. */
bool table_peek(struct table *table, struct span *line);

/* Skips what stands above the data, and finds what stands before each line of it. Warns of all that
 * it ignores, unless that is unmistakable. Refuses what could as well be cells. */
bool table_open(struct reader *reader, struct span text, struct cell_rules rules,
                struct table *table);

/* How many cells a line has, or would have if they all were cells. */
size_t count_cells(struct span line, struct cell_rules rules);

enum row_match {
    NOT_ROWS,
    ROWS_WITH_A_TYPO,
    ROWS,
};

/* Whether the lines are equally long rows of cells. Four matching lines are enough. `typo` gets the
 * place of the one character that is wrong. */
enum row_match table_match_rows(struct table table, struct cell_rules rules, const char **typo);
