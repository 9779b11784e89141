/* One line on a terminal's stderr that says what is going on. */
#pragma once

void progress_show(const char *what);

/* Call it before printing anything else. */
void progress_clear(void);
