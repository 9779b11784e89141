// A typed client. The types come from: npx openapi-typescript openapi.yaml -o puzzled.d.ts
import createClient from "openapi-fetch";
import type { paths } from "./puzzled.js";

declare const process: { argv: string[] };
const api = createClient<paths>({ baseUrl: process.argv[2] });

for (const grid of [
  ["001", "111", "101"],
  ["001", "1x1"],
]) {
  const { data, error } = await api.POST("/walkout", { body: { grid, with_path: true } });
  if (error) console.log(`${error.code} at ${error.pointer}`);
  else if (typeof data === "object" && "answer" in data)
    console.log(`${data.answer} by ${data.path}`);
}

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
  if (data.state !== "in_play") {
    console.log(data.state === "bob_wins" ? `Bob wins after ${moves.length} moves` : data.state);
    break;
  }
  const [best] = data.options.sort((a, b) => (a.moves_to_win ?? 9) - (b.moves_to_win ?? 9));
  moves.push(best.square);
}
