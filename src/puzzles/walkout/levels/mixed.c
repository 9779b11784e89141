/* A seed's bytes are promised for good, so neither the table nor the dice here may change. */
#include "puzzles/walkout/levels/mixed.h"

#include "puzzles/walkout/levels/patterns.h"
#include "puzzles/walkout/levels/shapes.h"

#define RULES "the edges of the rules"

const struct classics classics[] = {
    {"one-or-two-cells", RULES, "0 1 01 10 00"},
    {"exit-on-zeros", RULES, "00/00 00/10 00/11 01/11 000/110/110"},
    {"start-is-one", RULES, "11 10/00 100/000/000 100/001 1000/1110"},
    {"oblong", "oblong and thin grids", "00101 10010 0001 010/010 0110/0110"},
    {"ties", "ties", "11/11/01 10/01/00 110/010 1101/1111/0100/1101 1100/1110/0101/0100"},
    {"farthest-zeros", "several farthest zeros",
     "000/011 0101/0001 00/01/11/00 0000/0011/0101/0100 00000/00011/01011/01101/01111"},
    {"turning-back", "floods that turn back",
     "01000/00010 010001/000110 01000/01010/00011 010001/010111/000110 "
     "0000001/1111101/0000101/0110001/0011111/1000000"},
    {"zeros-that-touch-at-corners", RULES, "01/10 0100/0010 011/101/110 010/101/010 0110/1001"},
};

bool classic_draw(struct grid *grid, struct span text, bool mirrored, size_t most_rows,
                  size_t most_cols) {
    struct span rest = text;
    size_t width = span_length(span_cut(&rest, '/'));
    size_t height = (span_length(text) + 1) / (width + 1);
    size_t rows = mirrored ? width : height;
    size_t cols = mirrored ? height : width;
    if (rows > most_rows || cols > most_cols) {
        return false;
    }
    grid_resize(grid, rows, cols);
    for (size_t i = 0; i < height * width; i++) {
        struct cell cell = {i / width, i % width};
        grid_put(grid, mirrored ? (struct cell){cell.col, cell.row} : cell,
                 text.start[i + cell.row] == '1');
    }
    return true;
}

static bool draw_any_classic(struct grid *grid, size_t most_rows, size_t most_cols,
                             struct random *random) {
    struct span rest = span_of(classics[random_below(random, CLASSICS)].grids);
    struct span text = span_cut(&rest, ' ');
    for (uint32_t skip = random_below(random, 5); skip > 0; skip--) {
        text = span_cut(&rest, ' ');
    }
    return classic_draw(grid, text, random_below(random, 2), most_rows, most_cols);
}

/* Mostly in the upper half of what is allowed, and now and then 1 or 2. */
static size_t choose_side(size_t most, struct random *random) {
    bool thin = random_below(random, 12) == 0;
    return thin ? 1 + random_below(random, (uint32_t)min_size(most, 2))
                : most - random_below(random, (uint32_t)divide_up(2 * most, 3));
}

void mixed_draw(struct grid *grid, struct memory *memory, size_t most_rows, size_t most_cols,
                struct random *random) {
    static pattern_function *const patterns[] = {
        pattern_noise,   pattern_noise,   pattern_noise, pattern_winding,
        pattern_winding, pattern_winding, pattern_ties,  pattern_walled,
    };
    size_t kind = random_below(random, LENGTH(patterns) + 3);
    if (kind > LENGTH(patterns) && draw_any_classic(grid, most_rows, most_cols, random)) {
        return;
    }
    size_t rows = choose_side(most_rows, random);
    grid_resize(grid, rows, choose_side(most_cols, random));
    if (kind < LENGTH(patterns)) {
        patterns[kind](grid, memory, random);
    } else {
        shape_draw(grid, memory, random_below(random, SHAPE_MAZE + 1), random);
    }
}
