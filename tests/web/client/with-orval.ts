// A typed client. It comes from: npx orval -i openapi.yaml -o orval.ts
import axios from "axios";
import { generateCheerbob, generateWalkout, solveCheerbob, solveWalkout } from "./orval.js";

declare const process: { argv: string[] };
axios.defaults.baseURL = process.argv[2];

/** A route that offers text or a picture is typed as replying with a string too. */
function json<Reply extends object>(data: Reply | string): Reply {
  if (typeof data === "string") throw new Error("The reply is not JSON");
  return data;
}

const level = await generateWalkout({ shape: "ones", rows: 2, cols: 2, seed: "2030-01-01" });
const { grid } = json(level.data);
const solved = await solveWalkout({ grid });
console.log(`${grid} gives ${json(solved.data).answer}`);

const uploaded = await solveWalkout(new File(["0,1\n1,1\n"], "grid.csv"));
console.log(`the file gives ${json(uploaded.data).answer}`);

const list = await generateCheerbob();
const game = await solveCheerbob({ preferences: json(list.data).preferences });
console.log(`a line has ${json(game.data).line?.length} squares`);

// Without `responseType`, this answer would be read as the number 1.11e+23.
const body = { grid: ["1".repeat(24)] };
const text = await solveWalkout(body, { format: "text" }, { responseType: "text" });
// @ts-expect-error Text has no members, and the type knows it.
void text.data.timing;
if (typeof text.data === "string") console.log(`as text it is ${text.data.trim()}`);
