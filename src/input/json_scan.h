/* The pre-scan: one pass over a JSON text before cJSON gets it. It builds no tree, but it
 *
 *  - finds what cJSON would silently misread: a NUL or a bad \u escape, at which it truncates a
 *    string, invalid UTF-8, and 001 for 1;
 *  - folds plain rows: it packs each to bits, and gives cJSON a short placeholder, or token;
 *  - ends the document just past the limits, if a table or a batch has too many items. Its reader
 *    will refuse it there, so the rest need not take time and memory.
 *
 * The last two are done in a copy of the text. */
#pragma once

#include "base/json.h"
#include "input/reader.h"

/* A token is a string that starts with one of these marks. No user's string can, as they are
 * invalid UTF-8. */
#define FOLDED_ARRAY '\xff'
#define FOLDED_STRING '\xfe'

/* One value that is to be folded. */
struct fold {
    struct span rest; /* from its bracket or quote to the end of the text, which a NUL follows */
    bool is_table;    /* a string that holds all rows, and not just one */

    /* The format's function fills these. */
    const char *end; /* of the value */
    size_t cells;
    char token[32]; /* what follows the mark: no quote, backslash or NUL */
    size_t token_length;
};

/* Folds the value if it is plain, and so valid JSON. It is an array in an array, or a string that
 * the reader will take for a row or a table. What the token cannot hold goes to
 * `reader->folded`. */
typedef bool json_fold_function(struct reader *reader, struct fold *fold);

/* What the pre-scan knows of a route's documents. */
struct json_layout {
    const char *table_names;  /* of the members that hold a puzzle's rows, as in "grid|maze" */
    bool takes_batch;         /* as the member "cases" */
    json_fold_function *fold; /* or NULL */
};

static inline bool is_fold_mark(char byte) {
    return byte == FOLDED_ARRAY || byte == FOLDED_STRING;
}

/* The token that an item was folded into, without its mark; or NULL. */
static inline const char *json_folded(const cJSON *item) {
    bool is_token = (item->type & cJSON_String) && is_fold_mark(item->valuestring[0]);
    return is_token ? item->valuestring + 1 : NULL;
}

struct json_findings {
    struct buffer copy;     /* for cJSON; it has no data if the text itself will do */
    size_t need;            /* the least that cJSON will allocate */
    const char *cause, *at; /* of a fault that cJSON would miss or misplace; or NULL */
    /* The first place that JSON forbids but cJSON reads rightly; or NULL. */
    const char *nonstandard;
};

/* `text` opens with a bracket or a quote, and has a NUL after it. `layout` may be NULL. The caller
 * frees the copy. */
struct json_findings json_scan(struct reader *reader, struct span text,
                               const struct json_layout *layout);

/* Where a place in the copy lies in the text. */
const char *json_place_in_text(struct span text, const char *copy, const char *place);
