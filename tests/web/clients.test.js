// The examples for generated clients, which have been type-checked by now, against the real server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { test } from "node:test";
import { startPuzzled } from "./harness.js";

const url = await startPuzzled();
const shared = "11,11 gives 111\nthe file gives 11\na line has 3 squares\n";
const game = "Bob wins after 3 moves\nthe level has 5 rows\n";

const text = `as text it is ${"1".repeat(24)}\n`;

// The compiler sees the examples and the clients as one folder, and Node must too.
const folder = "build/client/out/build/client";
cpSync("build/client/out/tests/web/client", folder, { recursive: true });

for (const [name, expected] of Object.entries({
  example: `101 by RDDR\ninvalid_grid at /grid/1\n${shared}${game}${text}`,
  "with-hey-api": shared + text,
  "with-orval": shared + text,
})) {
  test(`the typed client runs: ${name}`, () => {
    const options = { encoding: "utf8", env: { ...process.env, no_proxy: "*" } };
    assert.equal(execFileSync("node", [`${folder}/${name}.js`, url], options), expected);
  });
}
