"""Requests, each with a test of its reply that owes nothing to the server."""

import functools
import gzip
import json
import random
from typing import Callable, NamedTuple

import oracle
from client import SANITIZED
from support.forms import GRID_FORMS, LIST_FORMS, SAMPLE_LIST, WRAPPINGS
from support.forms import costly_json, lines, random_rows, size, unambiguous_wrappings, wrapped
from support.process import MIB

COSTLY_ROWS = 1000 if SANITIZED else 1360  # red zones make each JSON node larger
SQUARES = sorted(SAMPLE_LIST)
TRIPLES = "012 345 678 036 147 258 048 246".split()
LINES = [[SQUARES[int(index)] for index in triple] for triple in TRIPLES]


class Question(NamedTuple):
    target: str
    body: bytes | None = None
    is_right: Callable = None  # of the body of a 200
    refusal: tuple = None  # or else the status and the code


def results(reply):
    document = json.loads(reply)
    return document.get("results", [document])


def has(**members):
    return lambda reply: [members.items() <= result.items() for result in results(reply)] == [True]


def wrap_at_random(dice, body, wrappings=WRAPPINGS):
    return wrapped(body, [dice.choice(list(wrappings))])[0]


def small_grid(dice, side=12):
    return random_rows(dice, dice.randint(1, side), dice.randint(1, side), dice.random())


def solving(body, grids, answers):
    def is_right(reply):
        found = results(reply)
        walked = [oracle.written_by(grid, result["path"]) for grid, result in zip(grids, found)]
        return [result["answer"] for result in found] == walked == answers

    return Question("/walkout?with_path", body, is_right)


def solve_walkout(dice):
    grid = small_grid(dice)
    form = dice.choice([form for form in GRID_FORMS if unambiguous_wrappings(form, grid)])
    body = wrap_at_random(dice, GRID_FORMS[form](grid), unambiguous_wrappings(form, grid))
    return solving(body, [grid], [oracle.solve(grid)])


def can_write(grid, answer, row, col, digits):
    """Whether a walker who stands there, having written `digits`, can still write the answer."""
    todo, seen = [(row, col, digits.lstrip("0"))], set()
    while todo:
        row, col, digits = state = todo.pop()
        if state not in seen and answer.startswith(digits):
            seen.add(state)
            for r, c in ((row + down, col + right) for down, right in oracle.STEPS.values()):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    todo.append((r, c, (digits + grid[r][c]).lstrip("0")))
    return (len(grid) - 1, len(grid[0]) - 1, answer.lstrip("0")) in seen


def check_walkout(dice):
    grid = small_grid(dice, 5)
    answer, row, col, path, digits, mistake = oracle.solve(grid), 0, 0, "", grid[0][0], None
    for step in dice.choices("UDDDLRRR", k=dice.randint(0, 12)):
        r, c = row + oracle.STEPS[step][0], col + oracle.STEPS[step][1]
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            row, col, path, digits = r, c, path + step, digits + grid[r][c]
            mistake = mistake or (None if can_write(grid, answer, r, c, digits) else len(path))
    number, at_exit = f"{int(digits, 2):b}", (row + 1, col + 1) == (len(grid), len(grid[0]))
    verdict = dict(at_exit=at_exit, optimal=at_exit and number == answer, first_mistake=mistake)
    body = json.dumps({"grid": grid, "path": path}).encode()
    return Question("/walkout/check", body, has(answer=answer, written=number, **verdict))


def has_line(squares):
    return len(squares) > 2 and any(all(square in squares for square in line) for line in LINES)


def shortest_game(order, mine=[], his=[]):
    """Tries every game from Bob's turn on. Returns both players' moves, or None if he loses."""
    his = his + [next(square for square in order if square not in mine + his)]
    if has_line(his):
        return mine, his
    tries = (mine + [square] for square in SQUARES if square not in mine + his)
    games = (shortest_game(order, moves, his) for moves in tries if not has_line(moves))
    return min(filter(None, games), key=lambda game: len(game[0]), default=None)


def solve_bob(dice):
    order = dice.sample(SQUARES, 9)
    mine, his = shortest_game(order)
    body = wrap_at_random(dice, dice.choice(list(LIST_FORMS.values()))(order))
    return Question("/cheerbob", body, has(answer=mine, bob=his))


def check_bob(dice):
    order = dice.sample(SQUARES, 9)
    mine, his = shortest_game(order)
    count = dice.randint(0, len(mine))
    body = json.dumps({"preferences": order, "moves": mine[:count]}).encode()
    won = count == len(mine)
    verdict = dict(bob=his[: count + 1], state="bob_wins" if won else "in_play", optimal=won)
    return Question("/cheerbob/check", body, has(answer=mine, **verdict))


def generate_walkout(dice):
    rows, cols = dice.randint(1, 40), dice.randint(1, 40)
    shape = dice.choice(["zeros", "ones", "random", "porous", "snake", "spiral", "maze"])
    digits = {"zeros": "0", "ones": "1"}.get(shape, "01")

    def is_right(reply):
        grid = json.loads(reply)["grid"]
        return list(map(len, grid)) == [cols] * rows and not "".join(grid).strip(digits)

    query = f"shape={shape}&rows={rows}&cols={cols}&seed={dice.getrandbits(64)}"
    return Question("/walkout/generate?" + query, None, is_right)


def generate_bob(dice):
    target = f"/cheerbob/generate?seed={dice.getrandbits(64)}"
    return Question(target, None, lambda reply: sorted(json.loads(reply)["preferences"]) == SQUARES)


def bad_input(dice):
    target, body, *refusal = dice.choice(
        [
            ("/walkout", b"", 400, "empty_body"),
            ("/walkout", b'{"grid": ["01", ', 400, "invalid_json"),
            ("/walkout", gzip.compress(b"01\n10\n")[:-5], 400, "bad_request"),
            ("/walkout?with_path=perhaps", b"1", 400, "bad_request"),
            ("/nowhere", b"1", 404, "not_found"),
            ("/cheerbob/check", None, 405, "method_not_allowed"),
            ("/walkout/generate?rows=100001", None, 413, "too_large"),
            ("/walkout", b'{"grid": ["001", "1x1"]}', 422, "invalid_grid"),
            ("/cheerbob", json.dumps([[1, 1]] * 9).encode(), 422, "invalid_preferences"),
            ("/walkout/check", b'{"grid": ["01"], "path": "U"}', 422, "invalid_moves"),
        ]
    )
    return Question(target, body, refusal=tuple(refusal))


def planted(dice, side):
    """A grid and its answer, which starts with 1 and so has a digit for each diagonal.

    Where that digit is 1, so is the whole diagonal. One staircase meets a 0 on all the others."""
    answer = "1" + random_rows(dice, 1, 2 * side - 2)[0]
    turns = [0, *sorted(dice.choices(range(side), k=side - 1)), side - 1]
    grid = []
    for row in range(side):
        stair = (1 << side - turns[row]) - (1 << side - 1 - turns[row + 1])
        noise = dice.getrandbits(side) & ~stair
        grid.append(f"{int(answer[row : row + side], 2) | noise:0{side}b}")
    return grid, answer


def batch(dice, count, side):
    grids, answers = map(list, zip(*(planted(dice, side) for _ in range(count))))
    text = f"{count}\n" + "".join(size(grid) + lines(grid) for grid in grids)
    document = json.dumps({"cases": [{"grid": grid} for grid in grids]})
    return solving(dice.choice([text, document]).encode(), grids, answers)


def zipped(question):
    return question._replace(body=gzip.compress(question.body, 1))


def ones(side):
    """A request for a large reply, and that reply."""
    text = f"1\n{side} {side}\n".encode() + (b"1" * side + b"\n") * side
    target = f"/walkout/generate?shape=ones&rows={side}&cols={side}&format=text"
    return Question(target, None, text.__eq__), text


def padded(length):
    return Question("/walkout", b"10\n01\n".ljust(length), has(answer="101"))


def levels(count):
    """A job of about 2 ms for each level, or a quarter as many levels under a sanitizer."""
    count = max(1, count // 4) if SANITIZED else count
    target = f"/walkout/generate?difficulty=hard&rows=4&cols=40&cases={count}&format=text"
    return Question(target, None, lambda reply: reply.count(b"4 40\n") == count)


def long_text(dice):
    """A body in any form that takes a while to read, often with a title or a broken character."""
    rows = random_rows(dice, 40, dice.randint(3, 200)) * dice.randint(1, 200)
    body = dice.choice(list(GRID_FORMS.values()))(rows)
    body = bytearray(body if isinstance(body, bytes) else body.encode())
    for _ in range(dice.randint(0, 2)):
        body[dice.randrange(dice.choice([20, len(body)]))] = dice.choice(b'x([{"\n,;: \0\xff')
    title = dice.choice([b"", b"Level (one) of two\n"])
    target = dice.choice(["/walkout", "/walkout?with_path", "/walkout?format=explain", "/cheerbob"])
    return Question(target, title + bytes(body))


TINY = [solve_walkout, check_walkout, generate_walkout, solve_bob, check_bob, generate_bob]
HEALTH = Question("/healthz", None, bool)
LONG_JOB = zipped(batch(random.Random(0), 1, 3000))

TOO_LARGE = 413, "too_large"


@functools.cache
def greedy(memory):
    """Requests that need much of that memory, or more than all of it."""
    scale = memory / (128 * MIB)
    side = round(9000 * scale**0.5)
    rows = round(COSTLY_ROWS * scale)
    arrays = round(2500000 * scale)
    return {
        "huge reply": ones(side * 2 // 3)[0],
        "impossible reply": Question(
            f"/walkout/generate?rows={side}&cols={side}", refusal=TOO_LARGE
        ),
        "huge upload": padded(round(50 * MIB * scale)),
        "gzip bomb": Question("/walkout", gzip.compress(bytes(MIB)) * 200, refusal=TOO_LARGE),
        "costly JSON": Question(
            "/walkout", costly_json(rows, 1200).encode(), has(answer="10" * 599 + "1")
        ),
        "impossible JSON": Question(
            "/walkout", b"[[" + b"[]," * arrays + b"[]]]", refusal=TOO_LARGE
        ),
    }
