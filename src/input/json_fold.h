/* A number costs cJSON a node and a call to strtod; a character in a string costs a byte. So before
 * cJSON runs, a long array of plain cells inside another array is rewritten in place as a string:
 *
 *     [0,1,1,0,1,0,0,1]   ->   "#01101001"______      # is FOLD_MARK, _ is a space
 *
 * What follows it keeps its offset, line and column. No user's string can start with the mark, as
 * that is invalid UTF-8, so readers still know that this was an array. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>

#define FOLD_MARK '\xff'

/* Folds the array that opens at `*at` and moves `*at` past it. Returns false, with nothing changed,
 * if there is anything unusual in it. A NUL must follow `end`. */
bool json_fold(char **at, const char *end);

/* The digits of an array that was folded, or NULL for any other item. */
static inline const char *json_folded_digits(const cJSON *item) {
    return cJSON_IsString(item) && item->valuestring[0] == FOLD_MARK ? item->valuestring + 1 : NULL;
}
