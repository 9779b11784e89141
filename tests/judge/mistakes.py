"""Wrong solutions: each is a right one from this folder with one mistake made in its text."""

from dataclasses import dataclass
from pathlib import Path

WRONG = ("wrong_answer",)
CRASH = ("runtime_error",)
SLOW = ("time_limit",)
LARGE = ("memory_limit",)


@dataclass
class Solution:
    name: str
    base: str
    edits: dict  # old text: new text
    verdicts: tuple = WRONG
    cells: int | None = None  # the most that the shrunken input may have, in all its cases
    cases: int | None = None  # exactly how many it must have
    cause: str = "wrong_answer"  # of a wrong output

    @property
    def puzzle(self):
        return self.base.split(".")[0]

    def source(self):
        text = Path(__file__).with_name(self.base).read_text()
        for old, new in self.edits.items():
            assert text.count(old) == 1, f"{self.name}: {old!r} occurs {text.count(old)} times"
            text = text.replace(old, new)
        return text

    def write(self, folder):
        path = folder / (self.name + Path(self.base).suffix)
        path.write_text(self.source())
        return path


def logic(name, base, edits, verdicts=WRONG, cases=1):
    """A Walk Out mistake that shows on a small input."""
    return Solution(name, base, edits, verdicts, cells=20, cases=cases)


PRINT = 'puts(length == 0 ? "0" : answer);'
FLOOD_STEP = "if (inside(row, col) && "
QUEUE = "static struct cell queue[SIDE * SIDE];"
OWN_LINE = "has_line(yours)"
SQUARE = "int square = i;"
ORDER = "(len(moves), moves)"

RECURSIVE_FLOOD = """
static void visit(int row, int col) {
    if (inside(row, col) && !seen[row][col] && grid[row][col] == '0') {
        seen[row][col] = 1;
        consider((struct cell){row, col});
        for (int way = 0; way < 4; way++) {
            visit(row + steps[way].row, col + steps[way].col);
        }
    }
}

static void solve(void) {"""


def circular_queue(size):
    edits = {
        "queue[tail++] = (struct cell){row": f"queue[tail++ % {size}] = (struct cell){{row",
        "queue[head++]": f"queue[head++ % {size}]",
    }
    return Solution(f"circular_queue_of_{size}", "walkout.c", edits)


WALKOUT = [
    # The edges of the rules.
    logic("zero_prints_nothing", "walkout.c", {PRINT: "puts(answer);"}),
    logic("start_digit_dropped", "walkout.c", {"answer[length++] = '1';": ""}),
    logic("floods_from_a_one", "walkout.c", {"if (grid[0][0] == '0') {": "if (1) {"}),
    logic(
        "single_cell_is_zero",
        "walkout.c",
        {PRINT: 'puts(length == 0 || n * m == 1 ? "0" : answer);'},
    ),
    logic("leading_zero_kept", "walkout.py", {'farthest = "", max': 'farthest = "0", max'}),
    logic(
        "steps_past_the_exit",
        "walkout.c",
        {
            "for (int diagonal = farthest; diagonal < n + m - 2; diagonal++) {": (
                "int diagonal = farthest;\ndo {"
            ),
            "= advance();\n    }": "= advance();\n} while (++diagonal < n + m - 2);",
        },
    ),
    # Oblong and thin grids.
    logic(
        "sides_swapped",
        "walkout.c",
        {"row < n && col >= 0 && col < m": "row < m && col >= 0 && col < n"},
    ),
    logic("assumes_a_square", "walkout.c", {"n + m - 2": "2 * n - 2"}),
    logic("one_column_step_zero", "walkout.py", {"max(m - 1, 1)": "m - 1"}, CRASH),
    logic(
        "left_edge_wraps",
        "walkout.c",
        # What a flat array does when only the index is checked.
        {FLOOD_STEP: "if (col < 0) { row--; col = m - 1; }\n" + FLOOD_STEP},
    ),
    logic(
        "top_edge_wraps",
        "walkout.py",
        {"zeros + [0]": "zeros[:]", "if cells & unseen[r + 1]": "if r + 1 < len(rows)"},
        WRONG + CRASH,
    ),
    # Ties.
    logic(
        "greedy",
        "walkout.c",
        {"frontier[width++] = next[i];": "frontier[width++] = next[i]; break;"},
    ),
    logic("first_farthest_only", "walkout.c", {"== farthest)": "== farthest && width == 0)"}),
    logic("last_farthest_only", "walkout.c", {"> farthest)": ">= farthest)"}),
    logic("ones_stay_in_frontier", "walkout.py", {"frontier = on_zeros or frontier": "pass"}),
    # Floods that turn back.
    Solution("never_left_cpp", "walkout.cpp", {"way < 4": "way < 3"}),
    Solution("never_left_java", "walkout.java", {"way < 4": "way < 3"}),
    Solution("never_left_js", "walkout.js", {"  [0, -1],\n": ""}),
    Solution("never_left_rs", "walkout.rs", {", (row, left)]": "]"}),
    logic("never_up", "walkout.c", {FLOOD_STEP: FLOOD_STEP + "way != 2 && "}),
    logic("never_left", "walkout.c", {"way < 4": "way < 3"}),
    # State left over between cases.
    logic("seen_not_cleared", "walkout.c", {"memset(seen, 0, sizeof seen);": ""}, cases=2),
    logic("farthest_not_reset", "walkout.c", {"farthest = 0;": ""}, cases=2),
    # Sizes.
    Solution(
        "answer_in_64_bits",
        "walkout.c",
        {
            PRINT: """
            unsigned long long value = 0;
            for (int i = 0; i < length; i++) value = value * 2 + (answer[i] - '0');
            int bit = 63;
            while (bit > 0 && !(value >> bit)) bit--;
            for (; bit >= 0; bit--) putchar('0' + (value >> bit & 1));
            puts("");"""
        },
        cells=70,
        cause="overflow",
        cases=1,
    ),
    Solution(
        "no_room_for_nul",
        "walkout.c",
        {
            "[SIDE + 1]": "[SIDE]",
            'scanf("%s", grid[row]);': 'scanf(" "); fgets(grid[row], sizeof grid[row], stdin);',
        },
    ),
    Solution(
        "answer_buffer_short", "walkout.c", {"answer[2 * SIDE]": "answer[SIDE + 5]"}, WRONG + CRASH
    ),
    Solution("length_in_a_char", "walkout.c", {"int length": "unsigned char length"}),
    Solution("queue_ends_in_shorts", "walkout.c", {"int head": "unsigned short head"}),
    Solution(
        "queue_too_small",
        "walkout.c",
        {QUEUE: "", "int head": "struct cell queue[100005];\nint head"},
        WRONG + CRASH,
    ),
    *map(circular_queue, [1024, 4096, 32768]),
    Solution("frontier_of_990", "walkout.c", {"== best)": "== best && width < 990)"}),
    Solution("farthest_of_990", "walkout.c", {"== farthest)": "== farthest && width < 990)"}),
    Solution(
        "wall_of_998",
        "walkout.c",
        {"next[count++]": "if (count < 998 || !farthest) next[count++]"},
    ),
    # It is too slow for the largest tests as well.
    Solution("frontier_of_100", "walkout.plain.py", {"zeros or steps": "(zeros or steps)[:100]"}),
    Solution(
        "recursive_flood",
        "walkout.c",
        {"static void solve(void) {": RECURSIVE_FLOOD, "flood();": "visit(0, 0);"},
        CRASH,
    ),
    # The frontier doubles on each diagonal, until it overruns its array.
    Solution(
        "frontier_with_duplicates", "walkout.c", {" && !seen[r][c]": ""}, WRONG + CRASH + SLOW
    ),
    Solution(
        "scans_grid_for_each_digit",
        "walkout.c",
        {
            "seen[r][c] = 1;": "seen[r][c] = 2;",
            "next[count++] = (struct cell){r, c};": "",
            "width = 0;\n    for": """
            for (int r = 0; r < n; r++)
                for (int c = 0; c < m; c++)
                    if (seen[r][c] == 2) {
                        seen[r][c] = 1;
                        next[count++] = (struct cell){r, c};
                    }
            width = 0;
            for""",
        },
        SLOW,
    ),
    # 8 MB for each case, so it takes eight or nine full grids.
    Solution(
        "queue_never_freed",
        "walkout.c",
        {
            QUEUE: "#include <stdlib.h>\nstruct cell *queue;",
            "int head": "queue = malloc(n * m * sizeof *queue);\n"
            "memset(queue, -1, n * m * sizeof *queue);\nint head",
        },
        LARGE,
    ),
]

# Each count is of the lists, out of all 362,880, on which the output is wrong.
CHEERBOB = [
    # On 23,130 lists.
    Solution("own_line_forgotten", "cheerbob.c", {OWN_LINE: "false"}),
    # On 18,874 lists.
    Solution(
        "own_top_row_forgotten", "cheerbob.c", {OWN_LINE: "(has_line(yours) && (yours & 07) != 07)"}
    ),
    # On 24 lists.
    Solution(
        "own_bottom_row_forgotten",
        "cheerbob.c",
        {OWN_LINE: "(has_line(yours) && (yours & 0700) != 0700)"},
    ),
    # On 2,224 lists.
    Solution(
        "own_left_column_forgotten",
        "cheerbob.c",
        {OWN_LINE: "(has_line(yours) && (yours & 0111) != 0111)"},
    ),
    # On 216 lists.
    Solution(
        "own_line_only_on_third_move", "cheerbob.c", {OWN_LINE: "(made == 2 && has_line(yours))"}
    ),
    # On 22,770 lists.
    Solution(
        "own_line_only_on_fourth_move", "cheerbob.c", {OWN_LINE: "(made == 3 && has_line(yours))"}
    ),
    # On 896 lists.
    Solution("at_most_three_moves", "cheerbob.c", {"limit <= 4": "limit < 4"}),
    # On 896 lists.
    Solution(
        "full_board_is_a_draw",
        "cheerbob.c",
        {"if (has_line(bob))": "if ((bob | you) != 0777 && has_line(bob))"},
    ),
    # On 49,194 lists.
    Solution("diagonal_missing", "cheerbob.c", {", 0124}": "}"}),
    # On 264,644 lists.
    Solution("first_win_not_shortest", "cheerbob.c", {"limit = 2": "limit = 4"}),
    # On 194,084 lists.
    Solution("ties_by_column", "cheerbob.c", {SQUARE: "int square = i % 3 * 3 + i / 3;"}),
    # On 331,840 lists.
    Solution("ties_to_the_last", "cheerbob.c", {SQUARE: "int square = 8 - i;"}),
    # On 296 lists.
    Solution(
        "fourth_move_ties_to_the_last",
        "cheerbob.c",
        {SQUARE: "int square = made == 3 ? 8 - i : i;"},
    ),
    Solution(
        "own_line_only_on_third_move_java",
        "cheerbob.java",
        {"!Board.hasLine(yours)": "!(Integer.bitCount(yours) == 3 && Board.hasLine(yours))"},
    ),
    Solution("ties_in_bobs_order", "cheerbob.py", {ORDER: "len(moves)"}),
    Solution("moves_sorted", "cheerbob.py", {"yield you\n": "yield sorted(you)\n"}),
    Solution(
        "output_sorted",
        "cheerbob.py",
        {"in min(": "in sorted(min(", "moves)):": "moves))):"},
        cause="order",
    ),
]

MISTAKES = WALKOUT + CHEERBOB


def right(base):
    return Solution("right_" + base.replace(".", "_"), base, {}, ("accepted",))
