#include "cli/progress.h"

#include <stdio.h>

#include "base/clock.h"

#define INTERVAL (50 * NS_PER_MS)
#define CLEAR_LINE "\r\x1b[K"

static int64_t last_shown; /* 0 while the line is clear */

void progress_show(const char *what) {
    if (clock_now() - last_shown >= INTERVAL) {
        fprintf(stderr, CLEAR_LINE "%s", what);
        last_shown = clock_now();
    }
}

void progress_clear(void) {
    if (last_shown) {
        fputs(CLEAR_LINE, stderr);
    }
    last_shown = 0;
}
