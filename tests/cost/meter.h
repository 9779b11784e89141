/* Counts the work that this process does, without a clock.
 *
 * The compiler calls back at each basic block of the project's code (-fsanitize-coverage=trace-pc).
 * The libraries have no such calls, so their functions that go over many bytes are wrapped, and
 * each byte counts as a block. */
#pragma once

#include <stdint.h>

#define MAX_STRETCH 200000 /* blocks; a loop over a large body takes more */

struct meter {
    uint64_t work;
    /* Since the last checkpoint. It leaves out the C library's vectorised searches and copies,
     * which take milliseconds for the largest body, and cJSON, which has no way to stop. */
    uint64_t stretch;
    const char *long_stretch_at; /* the code that ran when a stretch became too long */
};

extern struct meter meter;
