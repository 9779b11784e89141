// Makes the three clients that the examples here import.
import { createClient } from "@hey-api/openapi-ts";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";

const run = (command, ...words) => execFileSync(command, words, { stdio: "inherit" });

rmSync("build/client", { recursive: true, force: true });
run("openapi-typescript", "openapi.yaml", "-o", "build/client/puzzled.d.ts");
run("orval", "-i", "openapi.yaml", "-o", "build/client/orval.ts");
await createClient({
  input: "./openapi.yaml",
  output: { path: "build/client/hey-api", module: { extension: ".js" } },
  logs: { file: false, level: "silent" },
});
