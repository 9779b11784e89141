/* The drawing is in units of one cell, and scaled as a whole. */
#include "puzzles/walkout/picture.h"

#include <stdio.h>

#include "api/svg.h"

#define WIDEST ((size_t)800) /* pixels */
#define LARGEST_CELL 40
#define SMALLEST_WITH_DIGITS 18
#define LONGEST_CAPTIONED 32

/* Fills the cells that are set, a run of each row at a time. */
static void fill_cells(const struct grid *cells, const char *colour, struct buffer *out) {
    buffer_printf(out, "<path fill='%s' shape-rendering='crispEdges' d='", colour);
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0, length = 0; col <= cells->cols; col++) {
            bool set = col < cells->cols && grid_get(cells, (struct cell){row, col});
            if (!set && length > 0) {
                buffer_printf(out, "M%zu %zuh-%zuv1h%zuz", col, row, length, length);
            }
            length = set ? length + 1 : 0;
        }
    }
    buffer_append_text(out, "'/>\n");
}

static void draw_path(const char *path, struct buffer *out) {
    buffer_append_text(out, "<path fill='none' stroke='#fb923c' stroke-width='.56' "
                            "stroke-linecap='round' stroke-linejoin='round' d='M.5 .5h0");
    while (*path) {
        size_t run = strspn(path, (char[]){*path, '\0'});
        buffer_printf(out, "%c%s%zu", is_one_of(*path, "LR") ? 'h' : 'v',
                      is_one_of(*path, "LU") ? "-" : "", run);
        path += run;
    }
    buffer_append_text(out, "'/>\n");
}

/* Browsers set tiny type badly, so this is not in the scaled units. */
static void draw_digits(const struct grid *grid, size_t size, struct buffer *out) {
    buffer_printf(out, "<g font-size='%zu' fill='" SVG_INK "'>\n", size / 2);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            buffer_printf(out, "<text x='%zu' y='%zu'>%d</text>", col * size + size / 2,
                          row * size + size * 17 / 25, grid_get(grid, (struct cell){row, col}));
        }
        buffer_append_text(out, "\n");
    }
    buffer_append_text(out, "</g>\n");
}

void walkout_draw(const struct grid *grid, const struct walkout_steps *steps, struct buffer *out) {
    size_t size = min_size(LARGEST_CELL, WIDEST / max_size(grid->rows, grid->cols)) / 2 * 2;
    char caption[64];
    if (steps) {
        snprintf(caption, sizeof caption, "Answer: %.*s%s", LONGEST_CAPTIONED,
                 steps->solution.answer, steps->digits > LONGEST_CAPTIONED ? "..." : "");
    } else {
        snprintf(caption, sizeof caption, "Walk Out, %zu by %zu", grid->rows, grid->cols);
    }
    svg_open(out, size * grid->cols, size * grid->rows, caption);
    buffer_printf(out,
                  "<g transform='scale(%zu)'>\n<rect width='%zu' height='%zu' fill='#f8fafc'/>\n",
                  size, grid->cols, grid->rows);
    fill_cells(grid, size >= SMALLEST_WITH_DIGITS ? "#b6c2d2" : "#64748b", out);
    if (steps) {
        fill_cells(&steps->flooded, "#d5f0fb", out);
        draw_path(steps->solution.path, out);
    }
    buffer_append_text(out, "</g>\n");
    if (size >= SMALLEST_WITH_DIGITS) {
        draw_digits(grid, size, out);
    }
    svg_close(out);
}
