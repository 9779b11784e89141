/* A best walk is a shortest way over zeros to the head of the trail, then the trail itself. The
 * first part comes from a flood that starts at the head. */
#include "puzzles/walkout/solver/path.h"

#include "puzzles/walkout/solver/flood.h"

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
