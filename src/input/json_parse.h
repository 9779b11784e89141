#pragma once

#include "input/json_scan.h"

/* Has cJSON parse `text` into the current JSON scope, after the pre-scan. The text opens with a
 * bracket or a quote, and has a NUL after it. `layout` may be NULL. Returns NULL on failure, with
 * the reader's `fault` at its place. */
const cJSON *json_parse(struct reader *reader, struct span text, const struct json_layout *layout);
