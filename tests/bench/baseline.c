/* The method of a contest solution: scanf, a queue over the zeros, then a frontier for each
 * diagonal. Reads the contest's input on stdin and trusts it, as such a solution does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM ((size_t)101 << 20) /* pages that are never touched cost nothing */

/* Rows are `pitch` apart within a border of NULs, so no step needs a bounds check. */
struct walk {
    char *cell, *seen;
    int *queue;
    int rows, cols, pitch, tail;
};

static inline void visit(struct walk *walk, int at, char digit) {
    if (walk->cell[at] == digit && !walk->seen[at]) {
        walk->seen[at] = 1;
        walk->queue[walk->tail++] = at;
    }
}

/* Leaves the farthest cells that zeros lead to in the queue. */
static inline void flood(struct walk *walk) {
    int pitch = walk->pitch;
    int far = 0;
    for (int head = 0; head < walk->tail; head++) {
        int at = walk->queue[head];
        int diagonal = at / pitch + at % pitch;
        far = diagonal > far ? diagonal : far;
        visit(walk, at + 1, '0');
        visit(walk, at + pitch, '0');
        visit(walk, at - 1, '0');
        visit(walk, at - pitch, '0');
    }
    walk->tail = 0;
    for (int row = 1; row <= walk->rows; row++) {
        int col = far - row;
        if (col >= 1 && col <= walk->cols && walk->seen[row * pitch + col]) {
            walk->queue[walk->tail++] = row * pitch + col;
        }
    }
}

static void solve(struct walk walk, char *out) {
    int start = walk.pitch + 1;
    int goal = walk.rows * walk.pitch + walk.cols;
    memset(walk.seen, 0, (size_t)(walk.rows + 2) * (size_t)walk.pitch);
    visit(&walk, start, walk.cell[start]);
    if (walk.cell[start] == '0') {
        flood(&walk);
    }
    if (walk.cell[start] == '1' || walk.seen[goal]) {
        *out++ = walk.cell[start];
    }
    for (int head = 0; !walk.seen[goal];) {
        char best = '1';
        int end = walk.tail;
        for (int i = head; i < end; i++) {
            int at = walk.queue[i];
            if (walk.cell[at + 1] == '0' || walk.cell[at + walk.pitch] == '0') {
                best = '0';
            }
        }
        for (; head < end; head++) {
            int at = walk.queue[head];
            visit(&walk, at + 1, best);
            visit(&walk, at + walk.pitch, best);
        }
        *out++ = best;
    }
    *out = '\0';
}

int main(void) {
    static char cell[ROOM];
    static char seen[ROOM];
    static int queue[ROOM];
    static char answer[1 << 20];
    struct walk walk = {.cell = cell, .seen = seen, .queue = queue};
    int cases;
    if (scanf("%d", &cases) != 1) {
        return 1;
    }
    while (cases-- > 0 && scanf("%d%d", &walk.rows, &walk.cols) == 2) {
        walk.pitch = walk.cols + 2;
        memset(cell, 0, (size_t)(walk.rows + 2) * (size_t)walk.pitch);
        for (int row = 1; row <= walk.rows; row++) {
            if (scanf("%s", &cell[row * walk.pitch + 1]) != 1) {
                return 1;
            }
        }
        solve(walk, answer);
        puts(answer);
    }
    return 0;
}
