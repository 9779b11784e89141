/* Reading a parsed document: members by name, and errors that point at an item. */
#pragma once

#include "base/json.h"
#include "input/reader.h"

/* Adds the pointer of `item` to the problem, unless that has one. Returns false. */
bool json_locate_problem(struct reader *reader, const cJSON *item);

/* Refuses the content for a fault in `item`. Returns false. */
PRINTF_LIKE(3) bool json_fail(struct reader *reader, const cJSON *item, const char *format, ...);

/* An item as an error names it: 0.9, "x", null, an array. */
struct excerpt json_describe(const cJSON *item);

/* Reads a whole number from 0, which may be in a string, as a form's fields are. */
bool json_to_count(const cJSON *item, size_t *count);

/* Finds the member for each of `names`, or NULL. A name may list alternatives, as in "grid|maze".
 * Letter case does not matter and null is absent. Warns of other members; fails on a repeat. */
bool json_members(struct reader *reader, const cJSON *object, const char *const *names,
                  size_t count, const cJSON **found);

void json_warn_ignored(struct reader *reader, const cJSON *member);

/* Refuses two members that exclude each other. Returns false. */
bool json_fail_twice(struct reader *reader, const cJSON *first, const cJSON *second);

/* Refuses `object` for its lack of `name`, and says what it has instead. Returns false. */
bool json_fail_missing(struct reader *reader, const cJSON *object, const char *name,
                       const char *example);
