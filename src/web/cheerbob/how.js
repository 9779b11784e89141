// "How it works" for Bob: the games that the search tries, one move of yours at a time.
import { Slot } from "../common/api.js";
import { nameOf, sequence } from "./board.js";
import { counted, find, make, remembering, write } from "../common/dom.js";
import { Lesson } from "../common/lesson.js";
import { work } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{limit: number, moves: Square[], bob: Square[], end: keyof ENDS}} Tried */
/** @typedef {import("./game.js").Solution & {trace: {games: Tried[]}}} Traced */
/** @typedef {{index: number, moves: number, phase: number, words: string}} Frame */

const ENDS = {
  bob_wins: [
    "Bob wins",
    "Bob has a line. No shorter or earlier game gave him one, so this is the answer.",
  ],
  own_line: ["your line", "That makes a line of yours, so this game is abandoned."],
  no_line_left: ["no line left", "Every line of Bob's is blocked, so this game is abandoned."],
  out_of_moves: [
    "out of moves",
    "He has no line and your moves are used up, so this game is abandoned.",
  ],
};
const LISTED = 5;
const MS = { move: 900, reason: 2000 };

export const lesson = new Lesson(work);
/** @type {Slot<Traced>} */
const tracer = new Slot(find("#board-problem", HTMLElement));

const framesOf = remembering((/** @type {Tried[]} */ games) => {
  /** @type {Frame[]} */
  const frames = [];
  games.forEach(({ limit, moves, bob, end }, index) => {
    const before = games[index - 1];
    const isNewRound = before?.limit !== limit;
    if (isNewRound) {
      const why = before
        ? `No game of ${before.limit} moves works.`
        : "Bob needs three squares, so you move at least twice.";
      frames.push({ index, moves: 0, phase: 0, words: `${why} Try the games of ${limit} moves.` });
    }
    const shared = isNewRound
      ? 0
      : moves.findIndex((move, i) => String(move) !== String(before.moves[i]));
    for (let i = shared; i < moves.length; i++) {
      const isEnd = i === moves.length - 1;
      const back =
        i === shared && !isNewRound
          ? `Take back ${counted(before.moves.length - i, "move")} and try`
          : "Try";
      const reply = bob[i + 1] ? `; Bob takes ${nameOf(bob[i + 1])}` : "";
      const words = `${back} ${nameOf(moves[i])}${reply}. ${isEnd ? ENDS[end][1] : ""}`;
      frames.push({ index, moves: i + 1, phase: !isEnd ? 1 : end === "bob_wins" ? 3 : 2, words });
    }
  });
  return frames.map((frame, number) => ({
    ...frame,
    number,
    ms: frame.phase === 1 ? MS.move : MS.reason,
  }));
});

/** @returns {import("./tab.js").Screen} */
export function show() {
  const { order } = work.subject.now;
  const stale = work.staleness("list");
  write(find("h2 small", HTMLElement, lesson.card), stale ?? "");
  const reply = tracer.want({ route: "cheerbob?with_trace=true", body: { preferences: order } });
  const games = reply?.trace.games ?? [];
  const { frame, replay } = lesson.show(reply ? framesOf(games) : []);
  const ended = games.slice(0, frame ? frame.index + Number(frame.phase >= 2) : 0);
  const lines = ended.map(({ moves, end }, i) =>
    make("div", `${i + 1}. ${sequence(moves)}: ${ENDS[end][0]}`),
  );
  find(".tried", HTMLElement, lesson.card).replaceChildren(...lines.slice(-LISTED));
  if (!frame) return { position: { order }, stale };

  const you = games[frame.index].moves.slice(0, frame.moves);
  return {
    position: {
      order,
      you,
      bob: games[frame.index].bob.slice(0, frame.moves + 1),
      line: frame.phase === 3 ? reply?.line : null,
      fault: frame.phase === 2 ? you.at(-1) : undefined,
    },
    status: frame.words,
    replay,
    stale,
  };
}
