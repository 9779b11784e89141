// What a web developer would write instead: node:http, JSON.parse and the contest's method on
// typed arrays. Usage: node node-service.js PORT. Answers POST {"grid": ...}.
import { createServer } from "node:http";

// Cells are the character codes 48 and 49, within a border of 0.
function solve(grid) {
  const rows = grid.length;
  const cols = grid[0].length;
  const pitch = cols + 2;
  const start = pitch + 1;
  const goal = rows * pitch + cols;
  const cell = Buffer.alloc((rows + 2) * pitch);
  const seen = new Uint8Array(cell.length);
  const queue = new Int32Array(rows * cols);
  grid.forEach((row, r) => {
    const at = (r + 1) * pitch + 1;
    if (typeof row === "string") cell.write(row, at, "latin1");
    else for (let c = 0; c < cols; c++) cell[at + c] = 48 + row[c];
  });

  let head = 0;
  let tail = 0;
  const visit = (at, digit) => {
    if (cell[at] === digit && !seen[at]) {
      seen[at] = 1;
      queue[tail++] = at;
    }
  };
  visit(start, cell[start]);
  if (cell[start] === 48) {
    let far = 0;
    while (head < tail) {
      const at = queue[head++];
      far = Math.max(far, ((at / pitch) | 0) + (at % pitch));
      visit(at + 1, 48);
      visit(at + pitch, 48);
      visit(at - 1, 48);
      visit(at - pitch, 48);
    }
    if (seen[goal]) return "0";
    head = tail = 0;
    for (let r = Math.max(1, far - cols); r <= Math.min(rows, far - 1); r++) {
      if (seen[r * pitch + far - r]) queue[tail++] = r * pitch + far - r;
    }
  }

  let answer = cell[start] === 49 ? "1" : "";
  while (!seen[goal]) {
    let best = 49;
    const end = tail;
    for (let i = head; i < end; i++) {
      if (cell[queue[i] + 1] === 48 || cell[queue[i] + pitch] === 48) best = 48;
    }
    for (; head < end; head++) {
      visit(queue[head] + 1, best);
      visit(queue[head] + pitch, best);
    }
    answer += best - 48;
  }
  return answer;
}

createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const answer = solve(JSON.parse(Buffer.concat(chunks)).grid);
    response.setHeader("Content-Type", "application/json").end(JSON.stringify({ answer }));
  });
}).listen(Number(process.argv[2]), "127.0.0.1");
