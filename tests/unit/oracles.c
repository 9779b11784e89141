#include "oracles.h"

#include <stdbool.h>
#include <stdlib.h>

int oracle_step(struct plain_grid grid, int from, char direction) {
    int row = from / grid.cols + (direction == 'D') - (direction == 'U');
    int col = from % grid.cols + (direction == 'R') - (direction == 'L');
    return row >= 0 && row < grid.rows && col >= 0 && col < grid.cols ? row * grid.cols + col : -1;
}

static bool is_better(struct score a, struct score b) {
    return a.number != b.number ? a.number < b.number : a.steps < b.steps;
}

struct score oracle_dijkstra(struct plain_grid grid, int from, struct score score) {
    enum {
        UNSEEN,
        OPEN,
        DONE
    } marks[32 * 32] = {UNSEEN};
    static struct score best[32 * 32];
    int count = grid.rows * grid.cols;
    best[from] = score;
    for (int at = from; at != count - 1;) {
        marks[at] = DONE;
        for (const char *direction = "UDLR"; *direction; direction++) {
            int next = oracle_step(grid, at, *direction);
            if (next < 0 || marks[next] == DONE) {
                continue;
            }
            struct score via = {2 * best[at].number + (grid.cells[next] == '1'),
                                best[at].steps + 1};
            if (marks[next] == UNSEEN || is_better(via, best[next])) {
                best[next] = via;
                marks[next] = OPEN;
            }
        }
        for (int cell = 0; cell < count; cell++) {
            if (marks[cell] == OPEN && (marks[at] == DONE || is_better(best[cell], best[at]))) {
                at = cell;
            }
        }
    }
    return best[count - 1];
}

/* `visits` is 1 + the steps to each cell, or 0. Returns the farthest diagonal reached. */
static int spread_zeros(struct plain_grid grid, size_t *visits, int *queue) {
    int far = 0;
    int tail = grid.cells[0] == '0';
    for (int head = 0; head < tail; head++) {
        int at = queue[head];
        far = at / grid.cols + at % grid.cols > far ? at / grid.cols + at % grid.cols : far;
        for (const char *direction = "UDLR"; *direction; direction++) {
            int next = oracle_step(grid, at, *direction);
            if (next >= 0 && grid.cells[next] == '0' && !visits[next]) {
                visits[next] = visits[at] + 1;
                queue[tail++] = next;
            }
        }
    }
    return far;
}

static char enter_diagonal(struct plain_grid grid, size_t *visits, int diagonal) {
    for (char digit = '0';; digit++) {
        bool entered = false;
        int top = diagonal < grid.cols ? 0 : diagonal - grid.cols + 1;
        for (int row = top; row < grid.rows && row <= diagonal; row++) {
            int at = row * grid.cols + diagonal - row;
            size_t above = row > 0 ? visits[at - grid.cols] : 0;
            size_t left = row < diagonal ? visits[at - 1] : 0;
            size_t min = above && (!left || above < left) ? above : left;
            if (min && grid.cells[at] == digit) {
                visits[at] = min + 1;
                entered = true;
            }
        }
        if (entered) {
            return digit;
        }
    }
}

size_t oracle_queue(struct plain_grid grid, char *answer) {
    size_t count = (size_t)grid.rows * (size_t)grid.cols;
    size_t *visits = calloc(count, sizeof *visits);
    int *queue = calloc(count, sizeof *queue);
    visits[0] = 1;
    int far = spread_zeros(grid, visits, queue);
    if (grid.cells[0] == '1' || visits[count - 1]) {
        *answer++ = grid.cells[0];
    }
    for (int diagonal = far + 1; diagonal <= grid.rows + grid.cols - 2; diagonal++) {
        *answer++ = enter_diagonal(grid, visits, diagonal);
    }
    *answer = '\0';
    size_t steps = visits[count - 1] - 1;
    free(queue);
    free(visits);
    return steps;
}
