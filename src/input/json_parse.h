#pragma once

#include "base/json.h"
#include "input/reader.h"

/* Parses `text`, which opens with a bracket and has a NUL after it, into the current JSON scope.
 * Refuses what cJSON would silently misread. With `fold`, it changes the text as json_fold.h
 * describes. Returns NULL on failure. */
const cJSON *json_parse(struct reader *reader, char *text, size_t length, bool fold);
