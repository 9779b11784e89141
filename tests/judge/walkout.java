// Walk Out, as a student would submit it. mistakes.py edits this text.
import java.util.*;

public class Main {
    static final int[] DOWN = {1, 0, -1, 0}, RIGHT = {0, 1, 0, -1};
    static int n, m;
    static char[][] grid;
    static boolean[][] seen;

    // The zeros that are connected to the start and nearest the exit.
    static List<int[]> flood() {
        List<int[]> farthest = new ArrayList<>();
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {0, 0});
        seen[0][0] = true;
        int best = 0;
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (at[0] + at[1] > best) {
                best = at[0] + at[1];
                farthest.clear();
            }
            if (at[0] + at[1] == best) {
                farthest.add(at);
            }
            for (int way = 0; way < 4; way++) {
                int r = at[0] + DOWN[way], c = at[1] + RIGHT[way];
                if (r >= 0 && c >= 0 && r < n && c < m && !seen[r][c] && grid[r][c] == '0') {
                    seen[r][c] = true;
                    queue.add(new int[] {r, c});
                }
            }
        }
        return farthest;
    }

    static String solve() {
        StringBuilder answer = new StringBuilder(grid[0][0] == '1' ? "1" : "");
        List<int[]> frontier = grid[0][0] == '1' ? List.of(new int[] {0, 0}) : flood();
        while (frontier.get(0)[0] + frontier.get(0)[1] < n + m - 2) {
            List<int[]> zeros = new ArrayList<>(), ones = new ArrayList<>();
            for (int[] at : frontier) {
                for (int way = 0; way < 2; way++) {
                    int r = at[0] + DOWN[way], c = at[1] + RIGHT[way];
                    if (r < n && c < m && !seen[r][c]) {
                        seen[r][c] = true;
                        (grid[r][c] == '0' ? zeros : ones).add(new int[] {r, c});
                    }
                }
            }
            answer.append(zeros.isEmpty() ? '1' : '0');
            frontier = zeros.isEmpty() ? ones : zeros;
        }
        return answer.length() == 0 ? "0" : answer.toString();
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            n = in.nextInt();
            m = in.nextInt();
            grid = new char[n][];
            seen = new boolean[n][m];
            for (int r = 0; r < n; r++) {
                grid[r] = in.next().toCharArray();
            }
            System.out.println(solve());
        }
    }
}
