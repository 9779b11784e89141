#include "puzzles/walkout/solver/flood.h"

#include "base/stop.h"

/* Neighbours on a grid lie at distances that differ by exactly one, so bit 1 of the distance is
 * enough to tell a step nearer (d - 1) from a step farther (d + 1). */
struct mark {
    uint64_t distance_bit;
    uint64_t fresh[2]; /* cells found at the latest even and odd distance, until they spread */
};

bool flood_init(struct flood *flood, struct memory *memory, const struct grid *grid) {
    *flood = (struct flood){0};
    if (!tiles_init(&flood->tiles, memory, grid)) {
        return false;
    }
    size_t count = flood->tiles.count;
    flood->marks = memory_alloc_zeroed(memory, count * sizeof *flood->marks);
    flood->found = memory_alloc(memory, count * sizeof *flood->found);
    flood->spreading = memory_alloc(memory, count * sizeof *flood->spreading);
    return flood->marks && flood->found && flood->spreading;
}

void flood_finish(struct flood *flood, struct memory *memory) {
    memory_free(memory, flood->spreading);
    memory_free(memory, flood->found);
    memory_free(memory, flood->marks);
    tiles_finish(&flood->tiles, memory);
}

static inline void find(struct flood *flood, size_t tile, uint64_t cells) {
    cells &= flood->tiles.open[tile];
    if (cells) {
        struct mark *mark = &flood->marks[tile];
        uint64_t *fresh = &mark->fresh[flood->distance % 2];
        if (!*fresh) {
            flood->found[flood->found_count++] = (uint32_t)tile;
        }
        *fresh |= cells;
        mark->distance_bit |= flood->distance & 2 ? cells : 0;
        flood->tiles.open[tile] &= ~cells;
    }
}

void flood_start_at(struct flood *flood, struct cell cell) {
    find(flood, tile_of(&flood->tiles, cell), tile_bit(cell));
}

static inline void spread_once(struct flood *flood) {
    uint32_t *tiles = flood->found;
    size_t count = flood->found_count;
    size_t parity = flood->distance++ % 2;
    flood->found = flood->spreading;
    flood->spreading = tiles;
    flood->found_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t tile = tiles[i];
        uint64_t cells = flood->marks[tile].fresh[parity];
        flood->marks[tile].fresh[parity] = 0;
        find(flood, tile, step_within(cells));
#pragma GCC unroll 4
        for (enum side side = SIDE_UP; side <= SIDE_RIGHT; side++) {
            find(flood, tile_beside(&flood->tiles, tile, side), step_out(cells, side));
        }
    }
}

void flood_spread(struct flood *flood, const struct cell *goal) {
    struct flood local = *flood; /* which can stay in registers */
    const uint64_t *open = &local.tiles.open[goal ? tile_of(&local.tiles, *goal) : 0];
    uint64_t bit = goal ? tile_bit(*goal) : 0;
    while (local.found_count > 0 && (*open & bit) == bit && !should_stop()) {
        spread_once(&local);
    }
    *flood = local;
}

bool flood_lies_at(const struct flood *flood, const struct grid *grid, struct cell neighbour,
                   size_t distance) {
    if (neighbour.row >= grid->rows || neighbour.col >= grid->cols) {
        return false;
    }
    bool bit = flood->marks[tile_of(&flood->tiles, neighbour)].distance_bit & tile_bit(neighbour);
    return bit == (bool)(distance & 2) && tiles_reached(&flood->tiles, grid, neighbour);
}

bool flood_zeros(const struct grid *grid, struct memory *memory, struct grid *flooded) {
    struct flood flood;
    bool ok =
        flood_init(&flood, memory, grid) && grid_init(flooded, memory, grid->rows, grid->cols);
    if (ok) {
        grid_fill(flooded, false);
        flood_start_at(&flood, (struct cell){0, 0});
        flood_spread(&flood, NULL);
        for (struct cell cell = {0, 0}; cell.row < grid->rows && !should_stop(); cell.row++) {
            for (cell.col = 0; cell.col < grid->cols; cell.col++) {
                grid_put(flooded, cell, tiles_reached(&flood.tiles, grid, cell));
            }
        }
    }
    flood_finish(&flood, memory);
    return ok && !should_stop();
}
