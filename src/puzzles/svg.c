#include "puzzles/svg.h"

#define MARGIN ((size_t)12)
#define CAPTION_HEIGHT 28
#define LETTER_WIDTH 9 /* at most, in the caption's font */

void svg_open(struct buffer *out, size_t width, size_t height, const char *caption) {
    size_t inner = max_size(width, LETTER_WIDTH * strlen(caption));
    size_t whole_width = inner + 2 * MARGIN;
    size_t whole_height = height + CAPTION_HEIGHT + 2 * MARGIN;
    buffer_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' viewBox='0 0 %zu %zu' "
        "role='img' font-family='ui-monospace,Menlo,Consolas,monospace' text-anchor='middle'>\n"
        "<title>%s</title>\n"
        "<rect width='100%%' height='100%%' rx='8' fill='#fff'/>\n"
        "<text x='%zu' y='%zu' font-size='14' fill='" SVG_INK "'>%s</text>\n"
        "<g transform='translate(%zu %zu)'>\n",
        whole_width, whole_height, whole_width, whole_height, caption, whole_width / 2,
        whole_height - MARGIN - 3, caption, MARGIN + (inner - width) / 2, MARGIN);
}

void svg_close(struct buffer *out) {
    buffer_append_text(out, "</g>\n</svg>\n");
}
