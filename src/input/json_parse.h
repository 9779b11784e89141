#pragma once

#include "base/json.h"
#include "input/reader.h"

/* A format may spare cJSON a node for each item of an array inside another array, by rewriting it
 * in place as a string that starts with FOLD_MARK. No user's string can, as it is invalid UTF-8.
 *
 * Such a function folds the array that opens at `*at` and moves `*at` past it, or returns false
 * with nothing changed. What follows keeps its offset, line and column. A NUL follows `end`. */
typedef bool json_fold_function(char **at, const char *end);

#define FOLD_MARK '\xff'

/* What an array was folded into, or NULL for any other item. */
static inline const char *json_folded(const cJSON *item) {
    return cJSON_IsString(item) && item->valuestring[0] == FOLD_MARK ? item->valuestring + 1 : NULL;
}

/* Parses `text`, which opens with a bracket or a quote and has a NUL after it, into the current
 * JSON scope. Refuses what cJSON would silently misread. `fold` may be NULL. Returns NULL on
 * failure, with the reader's `fault` at its place. */
const cJSON *json_parse(struct reader *reader, char *text, size_t length, json_fold_function *fold);
