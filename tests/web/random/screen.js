// What a person sees in the playground, read from the page's elements and the canvas's pixels.

/** Runs in the page. Waits until it has settled, and returns what it shows. */
export async function readScreen() {
  const $ = (selector) => document.querySelector(selector);
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  $("canvas").blur(); // the keyboard's cursor is no part of the work
  // A reply may resize the canvas, and both the reply and the new size take a frame to be painted.
  for (let quiet = 0; quiet < 4;) {
    await new Promise(requestAnimationFrame);
    quiet = $("#pending").hidden ? quiet + 1 : 0;
  }

  function readGrid(canvas) {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    if (data.every((value) => value === 0)) return null;
    const [rows, cols] = canvas.ariaLabel.match(/\d+/g).map(Number);
    const side = Math.min((width - 16) / cols, (height - 16) / rows, 96);
    const isDark = (row, col) => {
      const x = Math.floor(width / 2 + (col - cols / 2) * side);
      const y = Math.floor(height / 2 + (row - rows / 2) * side);
      return data[4 * (y * width + x)] < 128;
    };
    // Near its corners a cell is not covered by the walk, nor by a digit.
    const spots = [0.05, 0.92].flatMap((down) => [0.05, 0.16, 0.82].map((right) => [down, right]));
    const digit = (row, col) => +(spots.filter(([y, x]) => isDark(row + y, col + x)).length > 3);
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => digit(row, col)).join(""),
    );
  }

  const hash = (text) => [...text].reduce((sum, one) => (sum * 31 + one.charCodeAt(0)) | 0, 0);
  const section = visible("section")[0];
  const view = $("#views :checked").value;
  const [canvas] = visible("canvas");
  const ranks = [...document.querySelectorAll("#board .rank")].map((rank) => rank.textContent);
  const mode = visible(":is(#tools, #modes) :checked")[0]?.value;
  const hasOwnBoard = view === "solve" && mode !== "order";
  return {
    entry: history.state,
    // A refused tap is a passing remark, and what a failed call would have shown is missing.
    isPartial:
      !$("#outage").hidden ||
      (view !== "how" && /^✕ (That|Move)/.test($("#game-status").textContent)),
    /** What the person has made and chosen. */
    work: {
      puzzle: section.id,
      view,
      mode,
      choices: visible("input:checked").map((input) => input.parentElement.textContent),
      text: visible("[name=text]")[0]?.value,
      output: visible("[name=output]")[0]?.value,
      shownCase: visible("#cases select")[0]?.selectedIndex,
      level: visible(".level h2")[0]?.textContent,
      ranks: hasOwnBoard && !canvas ? ranks.map(Number) : undefined,
    },
    /** What the server has added to that. */
    answers: {
      grid: hasOwnBoard && canvas ? readGrid(canvas) : undefined,
      hasUnreadFile: visible(".notes, .problem").some(({ textContent }) =>
        textContent.startsWith("chosen.txt"),
      ),
      isStale: section.classList.contains("stale"),
      answer: visible(".answer")[0]?.textContent,
      cases: visible("#cases select")[0]?.textContent,
      words: visible("h2, .status, .verdict, .problem, .notes, .tape, .about, .tried").map(
        (element) => element.textContent,
      ),
      board: visible(".board button").map((button) => button.ariaLabel),
      picture: canvas && [canvas.width, canvas.height, hash(canvas.toDataURL())],
      step: visible("[type=range]")[0]?.value,
      canUndo: !$("[value=undo]").disabled,
    },
    canRedo: !$("[value=redo]").disabled,
  };
}
