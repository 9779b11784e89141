#pragma once

#include "base/util.h"

#define EXIT_USAGE 2

/* Says what went wrong, as one line on stderr. Returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);
