// Cheer Up Bob, as a student would submit it. mistakes.py edits this text.
package contest.bob;

import java.util.Scanner;

/* The class Main { would be usual }, but a "public class Board" is as good. */
class Board {
    static final int[] LINES = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

    static boolean hasLine(int squares) {
        for (int line : LINES) {
            if ((squares & line) == line) {
                return true;
            }
        }
        return false;
    }
}

final class Solution {
    static int[] list = new int[9];

    // Bob is to move. Returns your moves if he can win within `left` more of them.
    static String play(int bob, int you, int left) {
        int choice = 0;
        while (((bob | you) & 1 << list[choice]) != 0) {
            choice++;
        }
        bob |= 1 << list[choice];
        if (Board.hasLine(bob)) {
            return "";
        }
        for (int square = 0; square < 9 && left > 0; square++) {
            int yours = you | 1 << square;
            if (((bob | you) & 1 << square) == 0 && !Board.hasLine(yours)) {
                String rest = play(bob, yours, left - 1);
                if (rest != null) {
                    return (square / 3 + 1) + " " + (square % 3 + 1) + "\n" + rest;
                }
            }
        }
        return null;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 9; i++) {
            list[i] = (in.nextInt() - 1) * 3 + in.nextInt() - 1;
        }
        String moves = null;
        for (int limit = 2; moves == null; limit++) {
            moves = play(0, 0, limit);
        }
        System.out.print(moves);
    }
}
