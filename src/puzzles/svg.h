/* The frame that every puzzle's picture has. Pictures hold no text of the user's. */
#pragma once

#include "base/buffer.h"

#define SVG_INK "#1f2937"
#define SVG_FAINT "#6b7280"
#define SVG_ACCENT "#c2410c"

/* Starts a picture whose drawing has this size. It gets a margin, and `caption` below it. */
void svg_open(struct buffer *out, size_t width, size_t height, const char *caption);
void svg_close(struct buffer *out);
