// A typed client. It comes from: npx @hey-api/openapi-ts -i ./openapi.yaml -o hey-api
import { client } from "./hey-api/client.gen.js";
import { generateCheerbob, generateWalkout, solveCheerbob, solveWalkout } from "./hey-api/index.js";

declare const process: { argv: string[] };
client.setConfig({ baseUrl: process.argv[2] });

const level = await generateWalkout({
  query: { shape: "ones", rows: 2, cols: 2, seed: "2030-01-01" },
  throwOnError: true,
});
const { data } = await solveWalkout({ body: { grid: level.data.grid }, throwOnError: true });
console.log(`${level.data.grid} gives ${data.answer}`);

const file = new File(["0,1\n1,1\n"], "grid.csv");
const uploaded = await solveWalkout({ body: file, bodySerializer: null });
console.log(`the file gives ${uploaded.data?.answer}`);

const list = await generateCheerbob();
const game = await solveCheerbob({ body: { preferences: list.data?.preferences } });
console.log(`a line has ${game.data?.line?.length} squares`);

// This generator types only a route's JSON, so ask for text without its function.
const query = { grid: "1".repeat(24) + "/", format: "text" };
const text = await client.get<{ 200: string }>({ url: "/walkout", query, parseAs: "text" });
console.log(`as text it is ${text.data?.trim()}`);
