/* Amounts as the judge writes them. Both round up, so that what is over a limit never shows as at
 * it. */
#pragma once

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/util.h"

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
