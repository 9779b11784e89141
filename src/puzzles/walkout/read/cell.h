#pragma once

#include "input/lines.h"

/* What a cell is, in text and in JSON alike: 0 or 1 as a number, or false or true. `text` has no
 * quotes or padding. */
static inline bool cell_read(struct span text, bool *digit) {
    uint64_t value = span_length(text) == 1 ? (uint8_t)*text.start ^ (uint64_t)'0' : 2;
    if (value > 1 && (!field_to_value(text, &value) || value > 1)) {
        return false;
    }
    *digit = value;
    return true;
}
