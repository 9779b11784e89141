// One tab in which random things are done, and the rules that must hold after each of them.
import assert from "node:assert/strict";
import { ACTIONS, clickOne, dice } from "./actions.js";
import { readScreen } from "./screen.js";

export class Session {
  /** What was last seen in each entry of the tab's history, and which entry is on screen. */
  #trail = [];
  #at = 0;
  log = [];

  /** `site` has the proxy's `url`, the server's own `api`, and `down`, which cuts them apart. */
  constructor(page, site, seed) {
    Object.assign(this, { page, site, random: dice(seed) });
  }

  get screen() {
    return this.#trail[this.#at];
  }

  async start() {
    this.site.down = null;
    await this.page.goto(this.site.url);
    this.#trail = [await this.#look()];
  }

  async #look() {
    await this.page.waitForSelector("[role=tab][aria-selected]");
    return this.page.evaluate(readScreen);
  }

  /** The screen must be what it was when this entry was last seen. */
  async #expectSame(rule) {
    const [before, now] = [this.screen, await this.#look()];
    assert.deepEqual(now.work, before.work, rule);
    if (!before.isPartial && !now.isPartial) assert.deepEqual(now.answers, before.answers, rule);
    else if (before.answers.grid) assert.deepEqual(now.answers.grid, before.answers.grid, rule);
    this.#trail[this.#at] = now;
    await this.#expectHonest();
  }

  async #solve(body) {
    const { puzzle } = this.screen.work;
    const route = `${this.site.api}/${puzzle}?with_${puzzle === "walkout" ? "grid" : "preferences"}`;
    return (await fetch(route, { method: "POST", body })).json();
  }

  /** No answer looks current unless it answers the picture, and the text if there is any. */
  async #expectHonest() {
    const { view, mode, text, ranks, shownCase = 0 } = this.screen.work;
    const { grid, isStale, answer, cases } = this.screen.answers;
    if (view !== "solve" || !answer || (ranks && mode !== "best") || (!ranks && !grid)) return;
    if (isStale) return assert.ok(text.trim() || this.screen.isPartial, "stale for no reason");
    const rows = ranks && [0, 3, 6].map((first) => ranks.slice(first, first + 3));
    const right = await this.#solve(JSON.stringify(grid ? { grid } : { ranks: rows }));
    assert.equal(answer, grid ? right.answer : right.answer.join(" → "), "the picture's answer");
    if (!text.trim()) return;
    const read = await this.#solve(`${text}\n`);
    const all = read.results ?? [read];
    const puzzleIn = (reply) => reply?.grid ?? reply?.preferences;
    assert.deepEqual(puzzleIn(all[shownCase]), puzzleIn(right), "the text's answer");
    if (!cases || cases.includes("…")) return;
    const listed = [...cases.matchAll(/: ([01]+)/g)].map((match) => match[1]);
    assert.deepEqual(
      listed,
      all.map((one) => one.answer),
      "the answers in the list",
    );
  }

  /**
   * Goes Back or Forward, or with 0 reloads. That may or may not load a new document, and Firefox's
   * driver does not report every load, so the page itself is asked whether it has arrived.
   */
  async #travel(steps) {
    await this.page.evaluate((by) => {
      window.isLeaving = true;
      addEventListener("popstate", () => (window.isLeaving = false));
      addEventListener("pageshow", () => (window.isLeaving = false));
      setTimeout(() => (by ? history.go(by) : location.reload()));
    }, steps);
    await this.page.waitForFunction(() => !window.isLeaving, { polling: 20 });
    this.#at += steps;
  }

  async #go(steps) {
    if (!this.#trail[this.#at + steps]) return undefined;
    await this.#travel(steps);
    await this.#expectSame("Back and Forward return what was there");
    return String(steps);
  }

  async #reload() {
    await this.#travel(0);
    await this.#expectSame("a reload changes nothing");
    return "done";
  }

  /** The browser shows its own error page in between. */
  async #reloadInVain() {
    const { down } = this.site;
    this.site.down = /./;
    await this.page.reload().catch(() => {});
    this.site.down = down;
    return this.#reload();
  }

  async #leaveAndReturn() {
    await Promise.all([this.page.waitForNavigation(), clickOne(this.page, "header a")]);
    await this.page.evaluate(() => history.back());
    await this.page.waitForFunction(() => document.querySelector("canvas"), { polling: 20 });
    this.#trail.length = this.#at + 1;
    await this.#expectSame("Back from another page returns what was there");
    return "done";
  }

  /** Cuts the API off, or brings it back. One "Try again" must then mend everything. */
  async #toggleOutage() {
    this.site.down = this.site.down ? null : /^\/(walkout|cheerbob)/;
    if (this.site.down) return "begins";
    await clickOne(this.page, "#outage button");
    await this.#look();
    assert.ok(await this.page.$("#outage[hidden]"), 'one "Try again" is enough');
    return "ends";
  }

  async #undoAndRedo() {
    if (!this.screen.answers.canUndo) return;
    await clickOne(this.page, "[value=undo]");
    const undone = await this.#look();
    const place = ({ work }) => [work.puzzle, work.view, work.mode, work.level];
    assert.deepEqual(place(undone), place(this.screen), "Undo stays in the view");
    if (undone.isPartial && !undone.canRedo) {
      this.#trail[this.#at] = undone; // the server has refused a move made during an outage
      return;
    }
    await clickOne(this.page, "[value=redo]");
    await this.#expectSame("Undo and then Redo change nothing");
  }

  async #act() {
    const all = Object.entries({
      ...ACTIONS,
      back: [3, () => this.#go(-1 - this.random.below(2))],
      forward: [2, () => this.#go(1)],
      reload: [1, () => this.#reload()],
      reloadInVain: [1, () => this.#reloadInVain()],
      leave: [1, () => this.#leaveAndReturn()],
      outage: [this.site.down ? 8 : 1, () => this.#toggleOutage()],
    });
    const weighted = all.flatMap((action) => Array(action[1][0]).fill(action));
    for (let done; done === undefined;) {
      const [name, [, act]] = this.random.pick(weighted);
      this.log.push(name);
      done = (await act(this)) ?? undefined;
      this.log.pop();
      if (done !== undefined) this.log.push(`${name} ${done}`);
    }
  }

  /**
   * Does one thing, and checks the rules. A reload hides what a page gets wrong by living long, so
   * a session that is not `thorough` leaves the costly checks to the actions that happen to do them.
   */
  async step(thorough) {
    await this.#act();
    const now = await this.#look();
    if (now.entry !== this.screen.entry) this.#trail.length = ++this.#at;
    this.#trail[this.#at] = now;
    await this.#expectHonest();
    await this.#undoAndRedo();
    if (!thorough) return;
    await this.#reload();
    if (await this.#go(-1)) await this.#go(1);
  }
}
