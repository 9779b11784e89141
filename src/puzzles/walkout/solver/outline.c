/* Wall following. The farthest zeros lie on the outline of the start's region, so a walker goes
 * round it clockwise, with its left hand on the wall, and never looks inside. It rests only at the
 * ends of a row's runs of zeros: at the right end on its way down, and at the left end on its way
 * up. */
#include "puzzles/walkout/solver/outline.h"

#include "base/unwind.h"
#include "base/util.h"

#define LEFTMOST UINT64_C(1)
#define RIGHTMOST (UINT64_C(1) << 63)
#define UNLIKELY(condition) __builtin_expect(condition, false)
/* So that the walker's loops keep their registers. */
#define NOT_INLINED __attribute__((noinline))

/* Once it has gone some rows without turning back, the walker tries to pass whole bands of rows. */
#define ROWS_BEFORE_BANDS 8
#define BAND 32

/* One word of a band's rows: the columns that hold only zeros, and those that hold only ones. Until
 * the walker first asks, every column is in both. */
struct columns {
    uint64_t open, walled;
};

/* Its column is a word and a single bit. The word seldom changes, so the CPU can fetch the rows to
 * come before it knows the bit. */
struct walker {
    const struct grid *grid;
    struct columns *bands; /* `pitch` for each whole band */
    size_t pitch;
    size_t row, word;
    const uint64_t *at;
    uint64_t bit;
    uint64_t off_grid; /* the word's bits past the last column */
};

static inline void go_up(struct walker *walker, size_t rows) {
    walker->at -= rows * walker->pitch;
    walker->row -= rows;
}

static inline void go_down(struct walker *walker, size_t rows) {
    walker->at += rows * walker->pitch;
    walker->row += rows;
}

static inline void enter_word(struct walker *walker, size_t word) {
    size_t cols = walker->grid->cols - 64 * word;
    walker->at = walker->at - walker->word + word;
    walker->word = word;
    walker->off_grid = cols < 64 ? UINT64_MAX << cols : 0;
}

static inline uint64_t walls(const struct walker *walker) {
    return *walker->at | walker->off_grid;
}

static inline uint64_t gaps_above(const struct walker *walker) {
    return UNLIKELY(walker->row == 0) ? 0 : ~*(walker->at - walker->pitch);
}

static inline uint64_t gaps_below(const struct walker *walker) {
    return ~*(walker->at + walker->pitch);
}

/* The lowest of `bits` that is not below the single bit `from`, or 0: a carry runs up to it. */
static inline uint64_t first_from(uint64_t bits, uint64_t from) {
    return bits & (~bits + from);
}

/* Goes right with its hand on the ceiling, to the end of the run or up through the first gap.
 * Returns whether it went up. */
static inline bool slide_right(struct walker *walker) {
    walker->bit = first_from(walls(walker) | gaps_above(walker), walker->bit << 1);
    while (UNLIKELY(!walker->bit)) {
        if (walker->word + 1 == walker->pitch || walker->at[1] & LEFTMOST) {
            walker->bit = RIGHTMOST;
            return false;
        }
        enter_word(walker, walker->word + 1);
        walker->bit = first_from(walls(walker) | gaps_above(walker), LEFTMOST);
    }
    if (walls(walker) & walker->bit) {
        walker->bit >>= 1;
        return false;
    }
    go_up(walker, 1);
    return true;
}

/* Goes left with its hand on the floor, to the end of the run or down through the first gap.
 * Returns whether it went down. */
static inline bool slide_left(struct walker *walker) {
    uint64_t stops = (*walker->at | gaps_below(walker)) & (walker->bit - 1);
    while (UNLIKELY(!stops)) {
        if (walker->word == 0 || walker->at[-1] & RIGHTMOST) {
            walker->bit = LEFTMOST;
            return false;
        }
        enter_word(walker, walker->word - 1);
        stops = *walker->at | gaps_below(walker);
    }
    walker->bit = LEFTMOST << (63 ^ __builtin_clzll(stops));
    if (*walker->at & walker->bit) {
        walker->bit <<= 1;
        return false;
    }
    go_down(walker, 1);
    return true;
}

NOT_INLINED static struct columns sum_up(const uint64_t *top, size_t pitch) {
    struct columns band = {UINT64_MAX, UINT64_MAX};
    for (size_t i = 0; i < BAND; i++) {
        band.open &= ~top[i * pitch];
        band.walled &= top[i * pitch];
    }
    return band;
}

/* Whether the walker's column is open all through the band of `row`, with a wall all along it. */
static inline bool is_straight(const struct walker *walker, size_t row, uint64_t wall) {
    struct columns *band = &walker->bands[row / BAND * walker->pitch + walker->word];
    if (UNLIKELY((band->open & band->walled) != 0)) {
        *band = sum_up(grid_row(walker->grid, row / BAND * BAND) + walker->word, walker->pitch);
    }
    return band->open & walker->bit && band->walled & wall;
}

static inline void note_corner(const struct walker *walker, uint32_t *reach) {
    uint32_t cells = (uint32_t)(64 * walker->word) + (uint32_t)__builtin_ctzll(walker->bit) + 1;
    reach[walker->row] = cells > reach[walker->row] ? cells : reach[walker->row];
}

/* Follows a wall on the grid's right until it turns up. Returns false in the row `bottom`. */
static inline bool descend(struct walker *walker, size_t bottom, uint32_t *reach) {
    while (walker->row < bottom) {
        size_t last_in_band = min_size((walker->row + ROWS_BEFORE_BANDS) | (BAND - 1), bottom);
        while (walker->row < last_in_band) {
            if (gaps_below(walker) & walker->bit) {
                go_down(walker, 1);
                if (slide_right(walker)) {
                    return true;
                }
            } else {
                note_corner(walker, reach);
                if (!slide_left(walker)) {
                    return true;
                }
            }
        }
        while (walker->row + BAND <= bottom &&
               is_straight(walker, walker->row + 1, walker->bit << 1)) {
            go_down(walker, BAND);
        }
    }
    note_corner(walker, reach);
    return false;
}

/* Follows a wall on the grid's left until it turns down. Returns false at the left edge. */
static inline bool climb(struct walker *walker) {
    while (true) {
        size_t first_in_band =
            (walker->row - ROWS_BEFORE_BANDS) / BAND * BAND; /* never met, if it wraps */
        while (walker->row != first_in_band) {
            if (UNLIKELY(walker->word == 0 && walker->bit == LEFTMOST)) {
                return false;
            }
            if (gaps_above(walker) & walker->bit) {
                go_up(walker, 1);
                if (slide_left(walker)) {
                    return true;
                }
            } else if (!slide_right(walker)) {
                return true;
            }
        }
        while (walker->row > 0 && is_straight(walker, walker->row - 1, walker->bit >> 1)) {
            go_up(walker, BAND);
        }
    }
}

static bool has_zero(const struct grid *grid, size_t row) {
    const uint64_t *words = grid_row(grid, row);
    uint64_t zeros = ~words[grid->pitch - 1] << (64 * grid->pitch - grid->cols);
    for (size_t word = 0; word + 1 < grid->pitch && !zeros; word++) {
        zeros = ~words[word];
    }
    return zeros;
}

/* Sets `reach` for each row to the cells up to the last corner that the walker met there. Once it
 * is on the left edge or in the last row with a zero, it can stop: each zero that it has not passed
 * then has the walker's track somewhere on its right, and so is not the farthest. */
NOT_INLINED static void walk(const struct grid *grid, struct columns *bands, uint32_t *reach) {
    size_t bottom = grid->rows - 1;
    while (!has_zero(grid, bottom)) {
        bottom--;
    }
    struct walker walker = {grid, bands, grid->pitch, .at = grid->words, .bit = LEFTMOST};
    enter_word(&walker, 0);
    slide_right(&walker);
    while (descend(&walker, bottom, reach) && climb(&walker)) {
        checkpoint();
    }
}

void outline_find_farthest(const struct grid *grid, struct arena *scratch,
                           struct frontier *frontier) {
    uint32_t *reach = arena_alloc_zeroed(scratch, grid->rows * sizeof *reach);
    size_t bands_size = grid->rows / BAND * grid->pitch * sizeof(struct columns);
    struct columns *bands = arena_alloc(scratch, bands_size);
    walk(grid, memset(bands, 0xff, bands_size), reach);
    size_t diagonals = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        diagonals = max_size(diagonals, reach[row] ? row + reach[row] : 0);
    }
    size_t rows = min_size(grid->rows, diagonals);
    for (size_t row = 0; row < rows; row++) {
        if (row + reach[row] == diagonals) {
            bit_put(frontier->rows, row, true);
        }
    }
    *frontier = (struct frontier){diagonals - 1, 0, (rows - 1) / 64, frontier->rows};
    frontier_trim(frontier);
}
