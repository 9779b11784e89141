/* A best walk is a shortest way over zeros to the head of the trail, then the trail itself. The
 * first part comes from a breadth-first search that starts at the head and moves
 * a tile at a time. */
#include "puzzles/walkout/solver/path.h"

#include "base/stop.h"
#include "puzzles/walkout/solver/tiles.h"

/* Neighbours on a grid lie at distances that differ by exactly one, so bit 1 of the distance is
 * enough to tell a step nearer (d - 1) from a step farther (d + 1). */
struct mark {
    uint64_t distance_bit;
    uint64_t fresh[2]; /* cells found at the latest even and odd distance, until they spread */
};

struct search {
    struct tiles tiles;
    struct mark *marks; /* by tile */
    size_t distance;
    uint32_t *found, *spreading; /* the tiles with cells at `distance`, and at the one before */
    size_t found_count;
};

static inline void find(struct search *search, size_t tile, uint64_t cells) {
    cells &= search->tiles.open[tile];
    if (cells) {
        struct mark *mark = &search->marks[tile];
        uint64_t *fresh = &mark->fresh[search->distance % 2];
        if (!*fresh) {
            search->found[search->found_count++] = (uint32_t)tile;
        }
        *fresh |= cells;
        mark->distance_bit |= search->distance & 2 ? cells : 0;
        search->tiles.open[tile] &= ~cells;
    }
}

static inline void spread(struct search *search) {
    uint32_t *tiles = search->found;
    size_t count = search->found_count;
    size_t parity = search->distance++ % 2;
    search->found = search->spreading;
    search->spreading = tiles;
    search->found_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t tile = tiles[i];
        uint64_t cells = search->marks[tile].fresh[parity];
        search->marks[tile].fresh[parity] = 0;
        find(search, tile, step_within(cells));
#pragma GCC unroll 4
        for (enum side side = SIDE_UP; side <= SIDE_RIGHT; side++) {
            find(search, tile_beside(&search->tiles, tile, side), step_out(cells, side));
        }
    }
}

/* Searches until `from` is found, and returns its distance. */
static size_t measure(struct search search, const struct grid *grid, const struct trail *trail,
                      struct cell from) {
    size_t head = trail->first_diagonal;
    for (size_t row = diagonal_top_row(grid, head); row <= diagonal_bottom_row(grid, head); row++) {
        struct cell cell = {row, head - row};
        if (trail_has(trail, cell)) {
            find(&search, tile_of(&search.tiles, cell), tile_bit(cell));
        }
    }
    const uint64_t *open = &search.tiles.open[tile_of(&search.tiles, from)];
    while (*open & tile_bit(from) && !should_stop()) {
        spread(&search);
    }
    return search.distance;
}

static inline bool lies_at(const struct search *search, const struct grid *grid, struct cell cell,
                           size_t distance) {
    if (cell.row >= grid->rows || cell.col >= grid->cols) {
        return false;
    }
    bool bit = search->marks[tile_of(&search->tiles, cell)].distance_bit & tile_bit(cell);
    return bit == (bool)(distance & 2) && tiles_reached(&search->tiles, grid, cell);
}

/* Writes the `distance` steps from `at` to the head of the trail, and returns their end. */
static struct cell descend(const struct search *search, const struct grid *grid, struct cell at,
                           size_t distance, char *steps) {
    while (distance-- > 0 && !should_stop()) {
        if (lies_at(search, grid, (struct cell){at.row, at.col + 1}, distance)) {
            *steps++ = 'R';
            at.col++;
        } else if (lies_at(search, grid, (struct cell){at.row + 1, at.col}, distance)) {
            *steps++ = 'D';
            at.row++;
        } else if (lies_at(search, grid, (struct cell){at.row - 1, at.col}, distance)) {
            *steps++ = 'U';
            at.row--;
        } else {
            *steps++ = 'L';
            at.col--;
        }
    }
    return at;
}

static void follow_trail(const struct trail *trail, struct cell at, char *steps) {
    while (at.row + at.col + 1 < trail->first_diagonal + trail->count && !should_stop()) {
        bool right = trail_has(trail, (struct cell){at.row, at.col + 1});
        *steps++ = right ? 'R' : 'D';
        at.col += right;
        at.row += !right;
    }
    *steps = '\0';
}

char *path_find(const struct grid *grid, struct memory *memory, const struct trail *trail,
                struct cell from) {
    bool on_trail = trail_has(trail, from);
    struct search search = {0};
    size_t distance = 0;
    if (!on_trail && tiles_init(&search.tiles, memory, grid)) {
        size_t count = search.tiles.count;
        search.marks = memory_alloc_zeroed(memory, count * sizeof *search.marks);
        search.found = memory_alloc(memory, count * sizeof *search.found);
        search.spreading = memory_alloc(memory, count * sizeof *search.spreading);
        if (search.marks && search.found && search.spreading) {
            distance = measure(search, grid, trail, from);
        }
    }
    bool measured = (on_trail || distance > 0) && !should_stop();
    char *path = measured ? memory_alloc(memory, distance + trail->count) : NULL;
    if (path) {
        struct cell head = descend(&search, grid, from, distance, path);
        follow_trail(trail, head, path + distance);
    }
    memory_free(memory, search.spreading);
    memory_free(memory, search.found);
    memory_free(memory, search.marks);
    tiles_finish(&search.tiles, memory);
    return should_stop() ? NULL : path;
}
