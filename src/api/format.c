#include "api/format.h"

#include <stddef.h>

const struct format_names formats[FORMAT_COUNT] = {
    [FORMAT_JSON] = {"json", "application/json", "application/json"},
    [FORMAT_TEXT] = {"text", "text/plain; charset=utf-8", "text/plain"},
    [FORMAT_EXPLAIN] = {"explain", "text/plain; charset=utf-8", NULL},
    [FORMAT_SVG] = {"svg", "image/svg+xml", NULL},
};
