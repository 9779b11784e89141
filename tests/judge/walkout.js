// Walk Out, as a student would submit it. mistakes.py edits this text.
const words = require("fs").readFileSync(0, "utf8").split(/\s+/);
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

// The zeros that are connected to the start and nearest the exit.
function flood(grid, seen) {
  const queue = [[0, 0]];
  seen[0][0] = true;
  let best = 0;
  for (let head = 0; head < queue.length; head++) {
    const [row, col] = queue[head];
    best = Math.max(best, row + col);
    for (const [down, right] of STEPS) {
      const r = row + down;
      const c = col + right;
      if (r >= 0 && r < grid.length && grid[r][c] === "0" && !seen[r][c]) {
        seen[r][c] = true;
        queue.push([r, c]);
      }
    }
  }
  return queue.filter(([r, c]) => r + c === best);
}

function solve(n, m, grid) {
  const seen = Array.from({ length: n }, () => new Array(m).fill(false));
  let answer = grid[0][0] === "1" ? "1" : "";
  let frontier = answer ? [[0, 0]] : flood(grid, seen);
  while (frontier[0][0] + frontier[0][1] < n + m - 2) {
    const next = [];
    for (const [row, col] of frontier) {
      for (let way = 0; way < 2; way++) {
        const r = row + STEPS[way][0];
        const c = col + STEPS[way][1];
        if (r < n && c < m && !seen[r][c]) {
          seen[r][c] = true;
          next.push([r, c]);
        }
      }
    }
    const zeros = next.filter(([r, c]) => grid[r][c] === "0");
    answer += zeros.length > 0 ? "0" : "1";
    frontier = zeros.length > 0 ? zeros : next;
  }
  return answer || "0";
}

for (let cases = Number(words[0]), at = 1; cases > 0; cases--) {
  const n = Number(words[at++]);
  const m = Number(words[at++]);
  console.log(solve(n, m, words.slice(at, (at += n))));
}
