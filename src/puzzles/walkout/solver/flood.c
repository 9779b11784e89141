#include "puzzles/walkout/solver/flood.h"

#include "base/unwind.h"

/* Where several steps are as good, a path takes the first. */
static const char directions[] = "RDUL";

void flood_init(struct flood *flood, struct arena *arena, const struct grid *grid) {
    *flood = (struct flood){0};
    tiles_init(&flood->tiles, arena, grid);
    size_t size = (flood->tiles.rows * flood->tiles.cols + 1) * sizeof(struct tile *);
    flood->found = arena_alloc(arena, size);
    flood->spreading = arena_alloc(arena, size);
}

/* `phase` is the distance modulo 4. */
static inline void find(struct flood *flood, struct patch patch, size_t phase) {
    struct tile *tile = patch.tile;
    uint64_t cells = patch.cells & tile_unreached(tile);
    if (cells) {
        flood->found[flood->found_count] = tile;
        flood->found_count += !tile->fresh[phase % 2];
        tile->fresh[phase % 2] |= cells;
        tile->zeros[1 - phase / 2] ^= cells;
    }
}

void flood_start_at(struct flood *flood, struct cell cell) {
    find(flood, patch_at(&flood->tiles, cell), 0);
}

static inline void spread_once(struct flood *flood, size_t phase) {
    struct tile **tiles = flood->found;
    size_t count = flood->found_count;
    flood->distance++;
    flood->found = flood->spreading;
    flood->spreading = tiles;
    flood->found_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct patch from = {tiles[i], tiles[i]->fresh[1 - phase % 2]};
        from.tile->fresh[1 - phase % 2] = 0;
        uint64_t within = 0;
#pragma GCC unroll 4
        for (size_t side = 0; side < 4; side++) {
            within |= step_within(from.cells, directions[side]);
            find(flood, step_out(from, flood->tiles.pitch, directions[side]), phase);
        }
        find(flood, (struct patch){from.tile, within}, phase);
    }
}

static inline bool is_over(const struct flood *flood, struct patch goal) {
    return flood->found_count == 0 || goal.cells & ~tile_unreached(goal.tile);
}

/* The tile's cells that have a zero yet to be reached in a tile beside it. */
static inline uint64_t ways_out(const struct tile *tile, size_t pitch) {
    return tile_unreached(tile - pitch) >> 56 | tile_unreached(tile + pitch) << 56 |
           (tile_unreached(tile - 1) & TILE_RIGHT_EDGE) >> 7 |
           (tile_unreached(tile + 1) & TILE_LEFT_EDGE) << 7;
}

/* A wave that lies in one tile, as in a corridor, spreads in a register until it can leave. */
static inline void spread_within(struct flood *flood, struct patch goal) {
    struct tile *tile = flood->found[0];
    size_t distance = flood->distance;
    uint64_t stops = ways_out(tile, flood->tiles.pitch) | (tile == goal.tile ? goal.cells : 0);
    uint64_t before = tile_unreached(tile);
    uint64_t unreached = before;
    uint64_t cells = tile->fresh[distance % 2];
    uint64_t with_bit = 0; /* bit 1 of the distance */
    tile->fresh[distance % 2] = 0;
    for (uint64_t next; !(cells & stops) && (next = around_within(cells) & unreached);) {
        unreached ^= cells = next;
        with_bit |= cells & -(++distance / 2 % 2);
    }
    tile->zeros[0] ^= with_bit;
    tile->zeros[1] ^= before ^ unreached ^ with_bit;
    tile->fresh[distance % 2] = cells;
    flood->distance = distance;
}

void flood_spread(struct flood *flood, const struct cell *goal) {
    struct flood local = *flood; /* which can stay in registers */
    struct patch end = goal ? patch_at(&local.tiles, *goal) : (struct patch){local.tiles.all, 0};
    while (!is_over(&local, end)) {
        checkpoint();
        if (local.found_count == 1) {
            spread_within(&local, end);
        }
#pragma GCC unroll 4 /* so that each phase is a constant */
        for (size_t phase = 0; phase < 4; phase++) {
            if ((local.distance + 1) % 4 == phase && !is_over(&local, end)) {
                spread_once(&local, phase);
                if (local.found_count == 1) {
                    break;
                }
            }
        }
    }
    *flood = local;
}

/* Of the neighbours of a cell at `distance` + 1, those in the tile that lie at `distance`. */
static inline uint64_t cells_at(const struct tile *tile, size_t distance) {
    size_t bit = distance / 2 % 2;
    return tile->zeros[bit] & ~tile->zeros[1 - bit];
}

static inline bool lies_at(struct patch patch, size_t distance) {
    return patch.cells & cells_at(patch.tile, distance);
}

/* Moves to a neighbour at `distance`, and returns the way there. */
static inline char step_down(struct patch *at, size_t pitch, size_t distance) {
#pragma GCC unroll 4
    for (size_t side = 0; side < 4; side++) {
        struct patch within = {at->tile, step_within(at->cells, directions[side])};
        struct patch outside = step_out(*at, pitch, directions[side]);
        if (lies_at(within, distance) || (!within.cells && lies_at(outside, distance))) {
            *at = within.cells ? within : outside;
            return directions[side];
        }
    }
    __builtin_unreachable();
}

/* Goes down for as long as there is just one way within the tile. Returns the distance that is
 * left. */
static inline size_t descend_within(struct patch *at, size_t distance, char **steps) {
    static const char ways[17] = {
        [0] = 'U', [7] = 'L', [9] = 'R', [16] = 'D'}; /* by the change of bit */
    uint64_t cell = at->cells;
    for (; distance > 0; distance--) {
        uint64_t next = around_within(cell) & cells_at(at->tile, distance - 1);
        if (!next || next & (next - 1)) {
            break;
        }
        *(*steps)++ = ways[8 + __builtin_ctzll(next) - __builtin_ctzll(cell)];
        cell = next;
    }
    at->cells = cell;
    return distance;
}

struct cell flood_descend(const struct flood *flood, struct cell goal, char *steps) {
    const struct tiles tiles = flood->tiles;
    struct patch at = patch_at(&tiles, goal);
    for (size_t distance = flood->distance;
         (distance = descend_within(&at, distance, &steps)) > 0;) {
        checkpoint();
        *steps++ = step_down(&at, tiles.pitch, --distance);
    }
    size_t tile = (size_t)(at.tile - tiles_row(&tiles, 0));
    size_t bit = (size_t)__builtin_ctzll(at.cells);
    return (struct cell){tile / tiles.pitch * 8 + bit / 8, tile % tiles.pitch * 8 + bit % 8};
}

void flood_zeros(const struct grid *grid, struct arena *scratch, struct grid *flooded) {
    struct flood flood;
    flood_init(&flood, scratch, grid);
    grid_init(flooded, scratch->memory, grid->rows, grid->cols);
    flood_start_at(&flood, (struct cell){0, 0});
    flood_spread(&flood, NULL);
    tiles_mark_reached(&flood.tiles, flooded);
}
