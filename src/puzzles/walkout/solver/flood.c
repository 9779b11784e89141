#include "puzzles/walkout/solver/flood.h"

#include "base/unwind.h"

/* Where several steps are as good, a path takes the first. */
static const char directions[] = "RDUL";

void flood_init(struct flood *flood, struct memory *memory, const struct grid *grid) {
    *flood = (struct flood){0};
    tiles_init(&flood->tiles, memory, grid);
    size_t size = (flood->tiles.rows * flood->tiles.cols + 1) * sizeof(struct tile *);
    flood->found = memory_alloc(memory, size);
    flood->spreading = memory_alloc(memory, size);
}

void flood_finish(struct flood *flood, struct memory *memory) {
    memory_free(memory, flood->spreading);
    memory_free(memory, flood->found);
    tiles_finish(&flood->tiles, memory);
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

void flood_spread(struct flood *flood, const struct cell *goal) {
    struct flood local = *flood; /* which can stay in registers */
    struct patch end = goal ? patch_at(&local.tiles, *goal) : (struct patch){local.tiles.all, 0};
    while (!is_over(&local, end)) {
        checkpoint();
#pragma GCC unroll 4 /* so that each phase is a constant */
        for (size_t turn = 1; turn <= 4; turn++) {
            spread_once(&local, turn % 4);
            if (is_over(&local, end)) {
                break;
            }
        }
    }
    *flood = local;
}

/* For a neighbour of a cell at `distance` + 1. */
static inline bool lies_at(struct patch patch, size_t distance) {
    size_t bit = distance / 2 % 2;
    return patch.cells & patch.tile->zeros[bit] & ~patch.tile->zeros[1 - bit];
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

struct cell flood_descend(const struct flood *flood, struct cell goal, char *steps) {
    const struct tiles tiles = flood->tiles;
    struct patch at = patch_at(&tiles, goal);
    for (size_t distance = flood->distance; distance-- > 0;) {
        checkpoint();
        *steps++ = step_down(&at, tiles.pitch, distance);
    }
    size_t tile = (size_t)(at.tile - tiles_row(&tiles, 0));
    size_t bit = (size_t)__builtin_ctzll(at.cells);
    return (struct cell){tile / tiles.pitch * 8 + bit / 8, tile % tiles.pitch * 8 + bit % 8};
}

void flood_zeros(const struct grid *grid, struct memory *memory, struct grid *flooded) {
    struct flood flood;
    flood_init(&flood, memory, grid);
    grid_init(flooded, memory, grid->rows, grid->cols);
    flood_start_at(&flood, (struct cell){0, 0});
    flood_spread(&flood, NULL);
    tiles_mark_reached(&flood.tiles, flooded);
    flood_finish(&flood, memory);
}
