// Random sequences of actions in the playground, in both browsers. A longer run, or another one:
//   ACTIONS=3000 SEED=7 node --test tests/web/random.test.js
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchWithPuppeteer, startProxy, startPuzzled } from "./harness.js";
import { Session } from "./random/session.js";

const ACTIONS_IN_A_SESSION = 100;
const sessions = Math.ceil((process.env.ACTIONS ?? 100) / ACTIONS_IN_A_SESSION);
const firstSeed = Number(process.env.SEED ?? 1);

const site = { api: await startPuzzled(), down: null };
site.url = await startProxy(site.api, (path) => (site.down?.test(path) ? undefined : path));

for (const [name, offset] of Object.entries({ chrome: 0, firefox: 1001 })) {
  test(`random actions break no rule: ${name}`, async (t) => {
    const browser = await launchWithPuppeteer(name);
    t.after(() => browser.close());
    for (let seed = firstSeed; seed < firstSeed + sessions; seed++) {
      await t.test(`seed ${seed}`, { timeout: 300000 }, async (one) => {
        const context = await browser.createBrowserContext();
        const page = await context.newPage();
        const session = new Session(page, site, seed + offset);
        const faults = [];
        page.on("pageerror", (error) => faults.push(error.message));
        one.after(() => context.close());
        await page.setViewport({ width: 1280, height: 720 });
        try {
          await session.start();
          while (session.log.length < ACTIONS_IN_A_SESSION) await session.step();
          assert.deepEqual(faults, []);
        } catch (error) {
          one.diagnostic([...session.log, ...faults].join("; "));
          throw error;
        }
      });
    }
  });
}
