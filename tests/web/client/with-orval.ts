// A typed client. It comes from: npx orval -i openapi.yaml -o orval.ts
import axios from "axios";
import { generateCheerbob, generateWalkout, solveCheerbob, solveWalkout } from "./orval.js";

declare const process: { argv: string[] };
axios.defaults.baseURL = process.argv[2];

const level = await generateWalkout({ shape: "ones", rows: 2, cols: 2, seed: "2030-01-01" });
const { data } = await solveWalkout({ grid: level.data.grid });
console.log(`${level.data.grid} gives ${data.answer}`);

const uploaded = await solveWalkout(new File(["0,1\n1,1\n"], "grid.csv"));
console.log(`the file gives ${uploaded.data.answer}`);

const list = await generateCheerbob();
const game = await solveCheerbob({ preferences: list.data.preferences });
console.log(`a line has ${game.data.line?.length} squares`);
