// A typed client. The types come from: npx openapi-typescript openapi.yaml -o puzzled.d.ts
import createClient from "openapi-fetch";
import type { paths } from "./puzzled.js";

declare const process: { argv: string[] };
// The second type says that the replies are JSON, and not text or a picture.
const api = createClient<paths, `application/${string}`>({ baseUrl: process.argv[2] });

for (const grid of [
  ["001", "111", "101"],
  ["001", "1x1"],
]) {
  const { data, error } = await api.POST("/walkout", { body: { grid, with_path: true } });
  if (error) console.log(`${error.code} at ${error.pointer}`);
  else console.log(`${data.answer} by ${data.path}`);
}

const level = await api.GET("/walkout/generate", {
  params: { query: { shape: "ones", rows: 2, cols: 2, seed: "2030-01-01" } },
});
if (level.error) throw new Error(level.error.detail);
const solved = await api.POST("/walkout", { body: { grid: level.data.grid } });
console.log(`${level.data.grid} gives ${solved.data?.answer}`);

const file = new File(["0,1\n1,1\n"], "grid.csv");
const uploaded = await api.POST("/walkout", { body: file, bodySerializer: (body) => body });
console.log(`the file gives ${uploaded.data?.answer}`);

const list = await api.GET("/cheerbob/generate", {
  params: { query: { difficulty: "hard" } },
});
const game = await api.POST("/cheerbob", { body: { preferences: list.data?.preferences } });
console.log(`a line has ${game.data?.line?.length} squares`);

// Follow the hints until the game is over.
const ranks = [
  [4, 1, 9],
  [8, 5, 6],
  [3, 7, 2],
];
const moves: number[][] = [];
for (;;) {
  const { data, error } = await api.POST("/cheerbob/check", { body: { ranks, moves } });
  if (error) throw new Error(error.detail);
  if (!data.hint) {
    console.log(data.state === "bob_wins" ? `Bob wins after ${moves.length} moves` : data.state);
    break;
  }
  moves.push(data.hint.square);
}

const daily = await api.GET("/walkout/generate", {
  params: { query: { difficulty: "easy", rows: 5, cols: 5, seed: "2030-01-01" } },
});
if (daily.error) throw new Error(daily.error.detail);
const { grid } = daily.data;
if (grid) console.log(`the level has ${grid.length} rows`); // a batch has `cases` instead

// Without `parseAs`, this answer would be read as the number 1.11e+23.
const text = await createClient<paths>({ baseUrl: process.argv[2] }).GET("/walkout", {
  params: { query: { grid: "1".repeat(24) + "/", format: "text" } },
  parseAs: "text",
});
console.log(`as text it is ${text.data?.trim()}`);
