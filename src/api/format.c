#include "api/format.h"

const struct format_names formats[FORMAT_COUNT] = {
    [FORMAT_JSON] = {"json", "application/json", "application/json"},
    [FORMAT_TEXT] = {"text", "text/plain; charset=utf-8", "text/plain"},
};
