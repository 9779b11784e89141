#include "puzzles/cheerbob/picture.h"

#include <stdio.h>

#include "api/svg.h"

#define SIDE 80U /* of a square */
#define BOARD                                                                                      \
    "<path d='M80 0V240M160 0V240M0 80H240M0 160H240' stroke='#cbd5e1' stroke-width='2'/>\n"

static unsigned centre(unsigned row_or_col) {
    return SIDE * row_or_col + SIDE / 2;
}

/* The two players' moves are numbered together, in the order played. */
static void draw_moves(const struct squares *moves, size_t first_number, const char *mark,
                       struct buffer *out) {
    for (size_t i = 0; i < moves->count; i++) {
        buffer_printf(out,
                      "<g transform='translate(%u %u)'>%s<text x='-30' y='-24' font-size='13' "
                      "fill='" SVG_FAINT "'>%zu</text></g>\n",
                      centre(moves->at[i] % 3), centre(moves->at[i] / 3), mark,
                      first_number + 2 * i);
    }
}

void cheerbob_draw_list(const struct squares *list, struct buffer *out) {
    svg_open(out, 3 * SIDE, 3 * SIDE, "Bob's squares, best first");
    buffer_append_text(out, BOARD);
    for (size_t i = 0; i < list->count; i++) {
        buffer_printf(out, "<text x='%u' y='%u' font-size='32' fill='" SVG_INK "'>%zu</text>\n",
                      centre(list->at[i] % 3), centre(list->at[i] / 3) + 11, i + 1);
    }
    svg_close(out);
}

void cheerbob_draw(const struct game *game, struct buffer *out) {
    char caption[48];
    snprintf(caption, sizeof caption, "X wins after %zu moves of O", game->your_moves.count);
    svg_open(out, 3 * SIDE, 3 * SIDE, caption);
    unsigned line = line_within(game->bob);
    unsigned first = (unsigned)__builtin_ctz(line);
    unsigned last = 31 - (unsigned)__builtin_clz(line);
    buffer_printf(
        out,
        BOARD "<path d='M%u %uL%u %u' stroke='#fde68a' stroke-width='56' stroke-linecap='round' "
              "opacity='.7'/>\n",
        centre(first % 3), centre(first / 3), centre(last % 3), centre(last / 3));
    draw_moves(&game->bob_moves, 1,
               "<path d='M-16-16 16 16M16-16-16 16' stroke='" SVG_INK
               "' stroke-width='6' stroke-linecap='round'/>",
               out);
    draw_moves(&game->your_moves, 2,
               "<circle r='18' fill='none' stroke='" SVG_ACCENT "' stroke-width='6'/>", out);
    svg_close(out);
}
