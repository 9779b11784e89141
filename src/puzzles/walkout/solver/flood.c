#include "puzzles/walkout/solver/flood.h"

#include "base/stop.h"
#include "base/util.h"
#include "puzzles/walkout/solver/tiles.h"

/* How many levels `survey_exit` looks back from the exit. */
#define SURVEY_DEPTH ((size_t)16)

/* How far a flood has come: its farthest diagonal of cells, and how many it reached there. */
struct reach {
    size_t diagonal, cells;
};

/* A tile's level is 1 + its row + its column. Tiles wait in a stack for each level, and the highest
 * goes first, so the flood heads for the exit. Tile 0 is on the border and ends each stack. */
struct flood {
    struct tiles tiles;
    uint64_t *entered; /* by tile: where the flood has come in; not zero while the tile waits */
    uint32_t *below;   /* by tile: the next in its stack */
    uint32_t *stacks;  /* by level */
    size_t top, floor; /* no tile waits above `top`; those below `floor` are left waiting */
};

/* The diagonal of a tile's top left cell. Its bottom right one is 14 further. */
static size_t first_diagonal(size_t level) {
    return 8 * (level - 1);
}

/* The cells of a tile whose row and column add up to `sum`, from 0 to 14. */
static uint64_t tile_diagonal(size_t sum) {
    const uint64_t longest = UINT64_C(0x0102040810204080);
    return sum <= 7 ? longest >> 8 * (7 - sum) : longest << 8 * (sum - 7);
}

static void extend_reach(struct reach *reach, size_t level, uint64_t cells) {
    size_t sum = 14;
    while (!(cells & tile_diagonal(sum))) {
        sum--;
    }
    size_t diagonal = first_diagonal(level) + sum;
    if (diagonal > reach->diagonal) {
        *reach = (struct reach){diagonal, 0};
    }
    if (diagonal == reach->diagonal) {
        reach->cells += (size_t)__builtin_popcountll(cells & tile_diagonal(sum));
    }
}

/* All of `open` that connects to `cells` within one tile. Six steps cost less than one test for the
 * end that the CPU guesses wrongly. */
static inline uint64_t fill_tile(uint64_t cells, uint64_t open) {
    uint64_t rightwards = open & ~TILE_LEFT_EDGE;
    uint64_t leftwards = open & ~TILE_RIGHT_EDGE;
    do {
        for (int i = 0; i < 6; i++) {
            cells |= (cells << 1 & rightwards) | (cells >> 1 & leftwards) |
                     ((cells << 8 | cells >> 8) & open);
        }
    } while (step_within(cells) & open & ~cells);
    return cells;
}

static inline void enter(struct flood *flood, size_t tile, size_t level, uint64_t cells) {
    if (!flood->entered[tile]) {
        flood->below[tile] = flood->stacks[level];
        flood->stacks[level] = (uint32_t)tile;
        flood->top = max_size(flood->top, level);
    }
    flood->entered[tile] |= cells;
}

/* The straight lines across a tile from `cells`, where a step to that side has come in. */
static inline uint64_t lanes_from(uint64_t cells, enum side side) {
    static const unsigned to_first_edge[] = {[SIDE_UP] = 56, [SIDE_LEFT] = 7, [SIDE_RIGHT] = 0};
    return (cells >> to_first_edge[side]) * (side <= SIDE_DOWN ? TILE_LEFT_EDGE : 0xff);
}

/* Whether `lanes` are open right across the tile, with no way out to either side. */
static inline bool is_corridor(const struct tiles *tiles, size_t tile, uint64_t lanes,
                               enum side side) {
    return (tiles->open[tile] & step_within(lanes)) == lanes &&
           !(tiles->open[tile_beside(tiles, tile, side ^ 2)] & step_out(lanes, side ^ 2)) &&
           !(tiles->open[tile_beside(tiles, tile, side ^ 3)] & step_out(lanes, side ^ 3));
}

/* Takes the flood from `cells` out of one side of their tile. It runs along a straight corridor
 * without a stop in each tile. The reach need not hear of those cells: each has a farther one on
 * the same line. */
static inline void leave(struct flood *flood, size_t tile, size_t level, uint64_t cells,
                         enum side side) {
    struct tiles *tiles = &flood->tiles;
    size_t climb = side == SIDE_UP || side == SIDE_LEFT ? (size_t)-1 : 1;
    tile = tile_beside(tiles, tile, side);
    level += climb;
    cells = step_out(cells, side) & tiles->open[tile];
    if (!cells) {
        return;
    }
    uint64_t lanes = lanes_from(cells, side);
    while (is_corridor(tiles, tile, lanes, side) && level >= flood->floor &&
           (tiles->open[tile_beside(tiles, tile, side)] & cells) == cells) {
        tiles->open[tile] &= ~lanes;
        tile = tile_beside(tiles, tile, side);
        level += climb;
    }
    enter(flood, tile, level, cells);
}

/* Floods until no tile waits at the floor or above, or the flood has come as far as `bound`. */
static struct reach run(struct flood flood, struct reach bound) {
    struct reach reach = {0, 0};
    while (flood.top >= flood.floor && !should_stop()) {
        size_t level = flood.top;
        size_t tile = flood.stacks[level];
        if (!tile) {
            flood.top--;
            continue;
        }
        flood.stacks[level] = flood.below[tile];
        uint64_t cells = fill_tile(flood.entered[tile], flood.tiles.open[tile]);
        flood.entered[tile] = 0;
        flood.tiles.open[tile] &= ~cells;

        if (first_diagonal(level) + 14 >= reach.diagonal) {
            extend_reach(&reach, level, cells);
            if (reach.diagonal == bound.diagonal && reach.cells == bound.cells) {
                break;
            }
        }
#pragma GCC unroll 4
        for (enum side side = SIDE_UP; side <= SIDE_RIGHT; side++) {
            leave(&flood, tile, level, cells, side);
        }
    }
    return reach;
}

/* The farthest that any flood could come, or no cells if that is unknown. Every way to the exit's
 * corner crosses each level before it, so no flood gets farther than one that starts from all the
 * zeros of such a level. A flood that gets that far may stop and leave the rest of the grid. */
static struct reach survey_exit(struct flood flood, const struct grid *grid) {
    const struct reach unknown = {0, 0};
    struct tiles *tiles = &flood.tiles;
    size_t last_level = tiles->rows + tiles->cols - 1;
    if (last_level <= 2 * SURVEY_DEPTH) {
        return unknown;
    }
    size_t level = flood.floor = last_level - SURVEY_DEPTH;
    size_t first_row = level > tiles->cols ? level - tiles->cols : 0;
    for (size_t row = first_row; row < min_size(tiles->rows, level); row++) {
        size_t tile = tile_index(tiles, row, level - 1 - row);
        if (tiles->open[tile]) {
            enter(&flood, tile, level, tiles->open[tile]);
        }
    }
    struct reach reach = run(flood, unknown);

    for (size_t tile = flood.stacks[level - 1]; tile; tile = flood.below[tile]) {
        flood.entered[tile] = 0;
    }
    flood.stacks[level - 1] = 0;
    tiles_reopen(tiles, grid, first_row);
    /* The survey did not see the cells of the level before. */
    return reach.diagonal > first_diagonal(level - 1) + 14 ? reach : unknown;
}

static void collect(const struct tiles *tiles, const struct grid *grid, size_t diagonal,
                    struct frontier *frontier) {
    size_t top = diagonal_top_row(grid, diagonal);
    size_t bottom = diagonal_bottom_row(grid, diagonal);
    for (size_t row = top; row <= bottom; row++) {
        bit_put(frontier->rows, row,
                tiles_reached(tiles, grid, (struct cell){row, diagonal - row}));
    }
    *frontier = (struct frontier){diagonal, top / 64, bottom / 64, frontier->rows};
    frontier_trim(frontier);
}

static void copy_reached(const struct tiles *tiles, const struct grid *grid, struct grid *flooded) {
    for (struct cell cell = {0, 0}; cell.row < grid->rows && !should_stop(); cell.row++) {
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            grid_put(flooded, cell, tiles_reached(tiles, grid, cell));
        }
    }
}

bool flood_zeros(const struct grid *grid, struct memory *memory, struct frontier *frontier,
                 struct grid *flooded) {
    struct flood flood = {.floor = 1};
    struct tiles *tiles = &flood.tiles;
    if (!tiles_init(tiles, memory, grid)) {
        return false;
    }
    flood.entered = memory_alloc_zeroed(memory, tiles->count * sizeof *flood.entered);
    flood.below = memory_alloc(memory, tiles->count * sizeof *flood.below);
    flood.stacks = memory_alloc_zeroed(memory, (tiles->rows + tiles->cols) * sizeof *flood.stacks);
    bool ok = flood.entered && flood.below && flood.stacks;
    if (ok) {
        struct reach bound = flooded ? (struct reach){0, 0} : survey_exit(flood, grid);
        enter(&flood, tile_index(tiles, 0, 0), 1, 1);
        struct reach reach = run(flood, bound);
        ok = !should_stop();
        if (ok) {
            collect(tiles, grid, reach.diagonal, frontier);
        }
        if (ok && flooded) {
            copy_reached(tiles, grid, flooded);
        }
    }
    memory_free(memory, flood.stacks);
    memory_free(memory, flood.below);
    memory_free(memory, flood.entered);
    tiles_finish(tiles, memory);
    return ok;
}
