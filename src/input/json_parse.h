#pragma once

#include "base/json.h"
#include "input/reader.h"

/* A format may spare cJSON a node for each item of an array inside another array. cJSON then parses
 * a copy of the text in which that array is a string that starts with FOLD_MARK. No user's string
 * can, as it is invalid UTF-8.
 *
 * Such a function appends the string's characters for the array that starts `rest`, which has no
 * array within it, and returns where that ends. Or it returns NULL. A NUL follows `rest`. */
typedef const char *json_fold_function(struct span rest, struct buffer *out);

#define FOLD_MARK '\xff'

/* What an array was folded into, or NULL for any other item. */
static inline const char *json_folded(const cJSON *item) {
    return cJSON_IsString(item) && item->valuestring[0] == FOLD_MARK ? item->valuestring + 1 : NULL;
}

/* What the pass before cJSON knows of a route's documents. */
struct json_layout {
    const char *table_names;  /* of the members that hold a puzzle's rows, as in "grid|maze" */
    bool takes_batch;         /* as the member "cases", or as a bare array */
    json_fold_function *fold; /* or NULL */
};

/* Parses `text`, which opens with a bracket or a quote and has a NUL after it, into the current
 * JSON scope. Refuses what cJSON would silently misread. `layout` may be NULL. Returns NULL on
 * failure, with the reader's `fault` at its place.
 *
 * If a table or a batch has more items than any limit allows, the document ends just past that
 * number. Its reader will refuse it there, so the rest need not take time and memory. */
const cJSON *json_parse(struct reader *reader, struct span text, const struct json_layout *layout);
