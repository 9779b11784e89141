// Walk Out, as a student would submit it. mistakes.py edits this text.
#include <stdio.h>
#include <string.h>

#define SIDE 1000

struct cell {
    int row, col;
};

// The first two steps lead towards the exit.
static const struct cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static int n, m;
static char grid[SIDE][SIDE + 1];
static char seen[SIDE][SIDE];
static struct cell queue[SIDE * SIDE];
static struct cell frontier[SIDE * SIDE], next[SIDE * SIDE];
static int farthest, width;

static int inside(int row, int col) {
    return row >= 0 && row < n && col >= 0 && col < m;
}

// Keeps, as the frontier, the cells nearest the exit among those that it is given.
static void consider(struct cell at) {
    if (at.row + at.col > farthest) {
        farthest = at.row + at.col;
        width = 0;
    }
    if (at.row + at.col == farthest) {
        frontier[width++] = at;
    }
}

// Visits the zeros that are connected to the start.
static void flood(void) {
    int head = 0, tail = 0;
    queue[tail++] = (struct cell){0, 0};
    seen[0][0] = 1;
    while (head < tail) {
        struct cell at = queue[head++];
        consider(at);
        for (int way = 0; way < 4; way++) {
            int row = at.row + steps[way].row, col = at.col + steps[way].col;
            if (inside(row, col) && !seen[row][col] && grid[row][col] == '0') {
                seen[row][col] = 1;
                queue[tail++] = (struct cell){row, col};
            }
        }
    }
}

// Moves the frontier on by one diagonal, and returns the digit that this writes.
static char advance(void) {
    int count = 0;
    char best = '1';
    for (int i = 0; i < width; i++) {
        for (int way = 0; way < 2; way++) {
            int r = frontier[i].row + steps[way].row, c = frontier[i].col + steps[way].col;
            if (inside(r, c) && !seen[r][c]) {
                seen[r][c] = 1;
                next[count++] = (struct cell){r, c};
                if (grid[r][c] == '0') {
                    best = '0';
                }
            }
        }
    }
    width = 0;
    for (int i = 0; i < count; i++) {
        if (grid[next[i].row][next[i].col] == best) {
            frontier[width++] = next[i];
        }
    }
    return best;
}

static void solve(void) {
    char answer[2 * SIDE];
    int length = 0;
    memset(seen, 0, sizeof seen);
    farthest = 0;
    width = 0;
    if (grid[0][0] == '0') {
        flood();
    } else {
        consider((struct cell){0, 0});
        answer[length++] = '1';
    }
    for (int diagonal = farthest; diagonal < n + m - 2; diagonal++) {
        answer[length++] = advance();
    }
    answer[length] = '\0';
    puts(length == 0 ? "0" : answer);
}

int main(void) {
    int cases = 0;
    scanf("%d", &cases);
    while (cases-- > 0) {
        scanf("%d %d", &n, &m);
        for (int row = 0; row < n; row++) {
            scanf("%s", grid[row]);
        }
        solve();
    }
    return 0;
}
