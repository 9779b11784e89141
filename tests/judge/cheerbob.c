// Cheer Up Bob, as a student would submit it. mistakes.py edits this text.
#include <stdbool.h>
#include <stdio.h>

// Squares are 0 to 8 in reading order, and a set of them has an octal digit for each row.
static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

static int list[9];
static int moves[4], length;

static bool has_line(int squares) {
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        if ((squares & lines[i]) == lines[i]) {
            return true;
        }
    }
    return false;
}

// Bob is to move. Can he win before you have made more than `limit` moves?
// NOLINTNEXTLINE(misc-no-recursion)
static bool bob_wins(int bob, int you, int made, int limit) {
    int choice = 0;
    while ((bob | you) & 1 << list[choice]) {
        choice++;
    }
    bob |= 1 << list[choice];
    if (has_line(bob)) {
        length = made;
        return true;
    }
    if (made == limit) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        int square = i;
        int yours = you | 1 << square;
        if ((bob | you) & 1 << square || has_line(yours)) {
            continue;
        }
        moves[made] = square;
        if (bob_wins(bob, yours, made + 1, limit)) {
            return true;
        }
    }
    return false;
}

int main(void) {
    for (int i = 0; i < 9; i++) {
        int row = 0, col = 0;
        scanf("%d %d", &row, &col);
        list[i] = (row - 1) * 3 + col - 1;
    }
    length = 0;
    for (int limit = 2; limit <= 4; limit++) {
        if (bob_wins(0, 0, 0, limit)) {
            break;
        }
    }
    for (int i = 0; i < length; i++) {
        printf("%d %d\n", moves[i] / 3 + 1, moves[i] % 3 + 1);
    }
    return 0;
}
