#include "puzzles/walkout/solver/flood.h"

#include "base/unwind.h"
#include "base/util.h"
#include "puzzles/walkout/solver/transpose.h"

/* Tiles
 *
 * The grid in tiles of 8x8 cells, for a search that moves in all four directions. A set of a tile's
 * cells is a word, whose bit 8 * r + c is row r, column c. */

static inline struct tile *tiles_row(const struct tiles *tiles, size_t row) {
    return tiles->all + (row + 1) * tiles->pitch;
}

/* A word from each of eight rows of the grid makes eight tiles side by side. */
static void cut_row(struct tiles *tiles, const struct grid *grid, size_t row) {
    struct tile *out = tiles_row(tiles, row);
    for (size_t word = 0; word < grid->pitch; word++) {
        uint64_t on_grid = word_mask(grid->cols - 64 * word);
        uint64_t zeros[8];
        for (size_t i = 0; i < 8; i++) {
            zeros[i] = 8 * row + i < grid->rows ? ~grid_row(grid, 8 * row + i)[word] & on_grid : 0;
        }
        transpose_bytes(zeros);
        for (size_t i = 0; i < 8 && 8 * word + i < tiles->cols; i++) {
            out[8 * word + i] = (struct tile){.zeros = {zeros[i], zeros[i]}};
        }
    }
    out[tiles->cols] = (struct tile){0}; /* it ends this row, and borders the next */
}

static void tiles_init(struct tiles *tiles, struct arena *arena, const struct grid *grid) {
    size_t rows = divide_up(grid->rows, 8);
    size_t cols = divide_up(grid->cols, 8);
    size_t pitch = cols + 1;
    *tiles = (struct tiles){rows, cols, pitch,
                            arena_alloc(arena, (rows + 2) * pitch * sizeof *tiles->all)};
    memset(tiles->all, 0, pitch * sizeof *tiles->all);
    memset(tiles_row(tiles, rows), 0, pitch * sizeof *tiles->all);
    for (size_t row = 0; row < rows; row++) {
        checkpoint();
        cut_row(tiles, grid, row);
    }
}

/* Sets each cell of a grid of the same size to whether the search has reached it. */
static void tiles_mark_reached(const struct tiles *tiles, struct grid *reached) {
    grid_fill(reached, false);
    for (size_t row = 0; row < reached->rows; row++) {
        checkpoint();
        const struct tile *tile = tiles_row(tiles, row / 8);
        for (size_t col = 0; col < tiles->cols; col++, tile++) {
            uint8_t cells = (uint8_t)((tile->zeros[0] ^ tile->zeros[1]) >> row % 8 * 8);
            grid_row(reached, row)[col / 8] |= (uint64_t)cells << col % 8 * 8;
        }
    }
}

/* The search */

#define TILE_LEFT_EDGE UINT64_C(0x0101010101010101)

#define TILE_RIGHT_EDGE UINT64_C(0x8080808080808080)

static inline uint64_t tile_unreached(const struct tile *tile) {
    return tile->zeros[0] & tile->zeros[1];
}

/* Some cells of one tile. */
struct patch {
    struct tile *tile;
    uint64_t cells;
};

static inline struct patch patch_at(const struct tiles *tiles, struct cell cell) {
    return (struct patch){tiles_row(tiles, cell.row / 8) + cell.col / 8,
                          UINT64_C(1) << (cell.row % 8 * 8 + cell.col % 8)};
}

/* The cells of the same tile that a step by U, D, L or R leads to. */
static inline uint64_t step_within(uint64_t cells, char direction) {
    return direction == 'U'   ? cells >> 8
           : direction == 'D' ? cells << 8
           : direction == 'L' ? cells >> 1 & ~TILE_RIGHT_EDGE
                              : cells << 1 & ~TILE_LEFT_EDGE;
}

/* The same for a step in any direction. */
static inline uint64_t around_within(uint64_t cells) {
    return (step_within(cells, 'U') | step_within(cells, 'D')) |
           (step_within(cells, 'L') | step_within(cells, 'R'));
}

/* The cells of the next tile that a step leads to. */
static inline struct patch step_out(struct patch from, size_t pitch, char direction) {
    switch (direction) {
    case 'U':
        return (struct patch){from.tile - pitch, from.cells << 56};
    case 'D':
        return (struct patch){from.tile + pitch, from.cells >> 56};
    case 'L':
        return (struct patch){from.tile - 1, (from.cells & TILE_LEFT_EDGE) << 7};
    default:
        return (struct patch){from.tile + 1, (from.cells & TILE_RIGHT_EDGE) >> 7};
    }
}

/* Where several steps are as good, a path takes the first. */
static const char directions[] = "RDUL";

/* Of those that are kept, in steps. A longer one is kept in parts. */
#define MIN_CORRIDOR_STEPS 32
#define MAX_CORRIDOR_STEPS 4096

struct corridor {
    const struct corridor *nearer;
    struct patch start;
    size_t end; /* the distance there */
    size_t length;
    char way_back[];
};

static void flood_init(struct flood *flood, struct arena *arena, const struct grid *grid) {
    *flood = (struct flood){.arena = arena};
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

/* Adds a zero at distance 0. */
static void flood_start_at(struct flood *flood, struct cell cell) {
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

static inline bool is_one_bit(uint64_t word) {
    return (word ^ (word - 1)) > word - 1;
}

/* A wave of one cell, which needs no list of tiles. It writes the way back as it goes. */
struct cursor {
    struct patch at;
    size_t distance;
    char *way_back; /* grows downwards */
};

/* Goes on for as long as there is just one way within the tile, and it is on none of `stops`. */
static inline void cursor_move_within(struct cursor *cursor, uint64_t stops) {
    static const char back_by_change_of_bit[17] = {[0] = 'D', [7] = 'R', [9] = 'L', [16] = 'U'};
    struct tile *tile = cursor->at.tile;
    uint64_t cell = cursor->at.cells;
    uint64_t unreached = tile_unreached(tile);
    uint64_t with_bit = 0; /* bit 1 of the distance */
    for (uint64_t next; !(cell & stops) && is_one_bit(next = around_within(cell) & unreached);) {
        *--cursor->way_back =
            back_by_change_of_bit[8 + __builtin_ctzll(next) - __builtin_ctzll(cell)];
        unreached ^= cell = next;
        with_bit |= cell & -(++cursor->distance / 2 % 2);
    }
    tile->zeros[1] ^= tile_unreached(tile) ^ unreached ^ with_bit;
    tile->zeros[0] ^= with_bit;
    cursor->at.cells = cell;
}

static inline void cursor_move_out(struct cursor *cursor, size_t pitch, char direction, char back) {
    cursor->at = step_out(cursor->at, pitch, direction);
    cursor->at.tile->zeros[1 - ++cursor->distance / 2 % 2] ^= cursor->at.cells;
    *--cursor->way_back = back;
}

/* Crosses a tile. Returns whether its one way has led into the next. */
static inline bool cursor_cross_tile(struct cursor *cursor, size_t pitch, struct patch goal) {
    const struct tile *tile = cursor->at.tile;
    uint64_t up = tile_unreached(tile - pitch) >> 56;
    uint64_t down = tile_unreached(tile + pitch) << 56;
    uint64_t left = (tile_unreached(tile - 1) & TILE_RIGHT_EDGE) >> 7;
    uint64_t right = (tile_unreached(tile + 1) & TILE_LEFT_EDGE) << 7;
    uint64_t end = tile == goal.tile ? goal.cells : 0;
    cursor_move_within(cursor, up | down | left | right | end);
    uint64_t cell = cursor->at.cells;
    if (cell & end || around_within(cell) & tile_unreached(tile) ||
        !(cell & ((up | down) ^ (left | right)))) {
        return false;
    }
    if (cell & up) {
        cursor_move_out(cursor, pitch, 'U', 'D');
    } else if (cell & down) {
        cursor_move_out(cursor, pitch, 'D', 'U');
    } else if (cell & left) {
        cursor_move_out(cursor, pitch, 'L', 'R');
    } else {
        cursor_move_out(cursor, pitch, 'R', 'L');
    }
    return true;
}

/* For a wave that is one cell. Every way back leads through the cells that it goes on to, so their
 * steps are kept, and the descent only copies them. */
static inline void follow_corridor(struct flood *flood, struct patch goal) {
    uint64_t *fresh = &flood->found[0]->fresh[flood->distance % 2];
    struct patch start = {flood->found[0], *fresh};
    char steps[MAX_CORRIDOR_STEPS];
    struct cursor cursor = {start, flood->distance, steps + sizeof steps};
    *fresh = 0;
    while (cursor_cross_tile(&cursor, flood->tiles.pitch, goal) && cursor.way_back >= steps + 64) {
    }
    size_t length = cursor.distance - flood->distance;
    flood->distance = cursor.distance;
    flood->found[0] = cursor.at.tile;
    cursor.at.tile->fresh[cursor.distance % 2] = cursor.at.cells;
    if (length >= MIN_CORRIDOR_STEPS) {
        struct corridor *kept = arena_alloc(flood->arena, round_up(sizeof *kept + length, 8));
        *kept = (struct corridor){flood->corridors, start, cursor.distance, length};
        memcpy(kept->way_back, cursor.way_back, length);
        flood->corridors = kept;
    }
}

static inline bool is_one_cell(const struct flood *flood) {
    return flood->found_count == 1 && is_one_bit(flood->found[0]->fresh[flood->distance % 2]);
}

/* Spreads until it has reached `goal` or, if that is NULL, all that it can. Call it once. */
static void flood_spread(struct flood *flood, const struct cell *goal) {
    struct flood local = *flood; /* which can stay in registers */
    struct patch end = goal ? patch_at(&local.tiles, *goal) : (struct patch){local.tiles.all, 0};
    while (!is_over(&local, end)) {
        checkpoint();
        if (is_one_cell(&local)) {
            follow_corridor(&local, end);
        }
#pragma GCC unroll 4 /* so that each phase is a constant */
        for (size_t phase = 0; phase < 4; phase++) {
            if ((local.distance + 1) % 4 == phase && !is_over(&local, end)) {
                spread_once(&local, phase);
                if (is_one_cell(&local)) {
                    break;
                }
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

/* Writes the `distance` steps from the goal down to distance 0, and returns where they end. */
static struct cell flood_descend(const struct flood *flood, struct cell goal, char *steps) {
    const struct tiles tiles = flood->tiles;
    struct patch at = patch_at(&tiles, goal);
    const struct corridor *corridor = flood->corridors;
    for (size_t distance = flood->distance;; corridor = corridor->nearer) {
        for (size_t end = corridor ? corridor->end : 0; distance > end;) {
            checkpoint();
            *steps++ = step_down(&at, tiles.pitch, --distance);
        }
        if (!corridor) {
            break;
        }
        steps = mempcpy(steps, corridor->way_back, corridor->length);
        distance -= corridor->length;
        at = corridor->start;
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

/* The path
 *
 * A best walk is a shortest way over zeros to the head of the trail, then the trail itself. The
 * first part comes from a flood that starts at the head. */

/* Floods until `from` is found. */
static void measure(struct flood *flood, const struct grid *grid, const struct trail *trail,
                    struct cell from) {
    size_t head = trail->first_diagonal;
    for (size_t row = diagonal_top_row(grid, head); row <= diagonal_bottom_row(grid, head); row++) {
        struct cell cell = {row, head - row};
        if (trail_has(trail, cell)) {
            flood_start_at(flood, cell);
        }
    }
    flood_spread(flood, &from);
}

char *path_find(const struct grid *grid, struct arena *scratch, const struct trail *trail,
                struct cell from) {
    struct flood flood = {0};
    if (!trail_has(trail, from)) {
        flood_init(&flood, scratch, grid);
        measure(&flood, grid, trail, from);
    }
    char *path = memory_alloc(scratch->memory, flood.distance + trail->steps + 1);
    struct cell head = flood.distance > 0 ? flood_descend(&flood, from, path) : from;
    trail_follow(trail, head, path + flood.distance);
    return path;
}
