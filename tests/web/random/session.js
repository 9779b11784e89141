// One tab in which random things are done, and the rules that must hold after each of them.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { ACTIONS, clickOne, dice, dropFile, filling } from "./actions.js";
import { readScreen } from "./screen.js";

const UNDOS_CHECKED = 2;

export class Session {
  /** The entries of the tab's history, and which is on screen. */
  #trail = [];
  #at = 0;
  /** For each entry that explains a test's case, what it last showed. */
  #lessons = [];
  /** Whether it came here by Back or Forward, perhaps to a level that Play would not open on. */
  #hasTravelled = false;
  screen;
  log = [];

  /** `site` has the proxy's `url`, the server's own `api`, and `down`, which cuts them apart. */
  constructor(page, site, seed) {
    Object.assign(this, { page, site, random: dice(seed) });
  }

  async start() {
    this.site.down = null;
    await this.page.goto(this.site.url);
    this.#trail = [(await this.#look()).entry];
    await this.#explainTwice();
    await this.#readNothing();
    // A fault of the history shows only if there are earlier entries with the same work in view.
    for (const view of ["how", "test", "play", "solve"])
      await this.#choose(`#views [value=${view}]`);
  }

  async #look() {
    await this.page.waitForSelector("[role=tab][aria-selected]");
    return (this.screen = await this.page.evaluate(readScreen));
  }

  /** Looks, after something that may have made a new entry. */
  async #lookAfterAction() {
    const { entry } = await this.#look();
    if (!isDeepStrictEqual(entry, this.#trail[this.#at])) this.#trail.length = ++this.#at;
    this.#trail[this.#at] = entry;
    this.#lessons[this.#at] = entry.place.asideId && this.screen;
  }

  async #choose(selector, choice) {
    const name = await clickOne(this.page, selector, choice);
    await this.#lookAfterAction();
    return `click ${name}`;
  }

  #expectSame(now, before, rule) {
    assert.deepEqual(now.work, before.work, rule);
    if (!before.isPartial && !now.isPartial) assert.deepEqual(now.answers, before.answers, rule);
    else if (before.answers.grid && now.answers.grid)
      assert.deepEqual(now.answers.grid, before.answers.grid, rule);
  }

  async #solve(body) {
    const { puzzle } = this.screen.work;
    const route = `${this.site.api}/${puzzle}?with_${puzzle === "walkout" ? "grid" : "preferences"}`;
    return (await fetch(route, { method: "POST", body })).json();
  }

  /** No answer looks current unless it answers the picture, and the text if there is any. */
  async #expectHonest() {
    const { view, mode, text, ranks, shownCase = 0 } = this.screen.work;
    const { grid, isStale, hasUnreadFile, answer, cases } = this.screen.answers;
    if (view !== "solve" || !answer || (ranks && mode !== "best") || (!ranks && !grid)) return;
    const isUnread = text.trim() || hasUnreadFile;
    if (isStale) return assert.ok(isUnread || this.screen.isPartial, "stale for no reason");
    assert.ok(!hasUnreadFile, "the answer to another file");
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
    assert.deepEqual((await this.#look()).entry, this.#trail[this.#at], "an entry keeps its place");
    const lesson = this.#lessons[this.#at];
    if (lesson) this.#expectSame(this.screen, lesson, "an entry keeps its lesson");
    return steps ? `go ${steps}` : "reload";
  }

  /** The browser shows its own error page in between. */
  async #reloadInVain() {
    const { down } = this.site;
    this.site.down = /./;
    await this.page.reload().catch(() => {});
    this.site.down = down;
    return `${await this.#travel(0)} in vain`;
  }

  async #leaveAndReturn() {
    await clickOne(this.page, "header a");
    await this.page.waitForFunction(() => document.querySelector(".links"), { polling: 20 });
    await this.page.evaluate(() => history.back());
    await this.page.waitForFunction(() => document.querySelector("canvas"), { polling: 20 });
    this.#trail.length = this.#at + 1;
    await this.#look();
    return "leave";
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

  /** The screen, and those that Undo reaches. Nothing if the server has refused a move meanwhile. */
  async #survey() {
    const screens = [this.screen];
    while (screens.length <= UNDOS_CHECKED && this.screen.answers.canUndo) {
      await clickOne(this.page, "[value=undo]");
      screens.push(await this.#look());
      assert.deepEqual(this.screen.entry, screens[0].entry, "Undo stays in the view");
      if (this.screen.isPartial && !this.screen.canRedo) return undefined;
    }
    for (let i = 1; i < screens.length; i++) await clickOne(this.page, "[value=redo]");
    this.#expectSame(await this.#look(), screens[0], "Undo and then Redo change nothing");
    return screens;
  }

  async #go(steps) {
    return this.#trail[this.#at + steps] && this.#travel(steps);
  }

  /** Goes Back, wanders at random, and comes home by clicking, which cuts Forward off. */
  async #wander(home) {
    const { random } = this;
    const isHome = (entry) => entry.piece === home.piece;
    const moves = [
      () => this.#go(-1 - random.below(3)),
      () => this.#go(1),
      () => this.#travel(0),
      () => isHome(this.screen.entry) && this.#choose("#views input", random.below(4)),
      () => isHome(this.screen.entry) && this.#choose("[role=tab]", random.below(2)),
      () => isHome(this.screen.entry) && random.below(3) === 0 && this.#leaveAndReturn(),
      () => isHome(this.screen.entry) && random.below(3) === 0 && this.#reloadInVain(),
    ];
    for (const move of [moves[0], random.pick(moves), random.pick(moves)]) {
      const done = await move();
      if (done) this.log.push(done);
    }
    if (!isHome(this.screen.entry))
      this.log.push(await this.#travel(this.#trail.findLastIndex(isHome) - this.#at));
    await this.#comeTo(home.place);
  }

  /** By way of another view, as a click on the one that is open does nothing. */
  async #comeTo({ puzzle, view }) {
    await clickOne(this.page, `#${puzzle}-tab`);
    await this.#lookAfterAction();
    if (["play", "test"].includes(view) || this.screen.entry.place.asideId)
      await this.#choose("#views [value=solve]");
    this.log.push(await this.#choose(`#views [value=${view}]`));
  }

  /** Has a wrong output explained for each of two tests, and goes Back to the first lesson. */
  async #explainTwice() {
    await this.#choose("#views [value=test]");
    for (const last of ["[value=test]", "[value=next]"]) {
      await this.#choose("[value=another]");
      await filling("insertFromPaste", this.screen.work.puzzle === "walkout" ? " " : "9 9")(this);
      await this.#lookAfterAction();
      for (const button of ["[value=explain]", "[value=next]", last]) await this.#choose(button);
    }
    this.#hasTravelled = true;
    return this.#go(-3);
  }

  /** After a file is refused, reading an empty box makes no answer current. */
  async #readNothing() {
    await this.#choose("#views [value=solve]");
    await filling("insertText", "")(this);
    await dropFile(this, "1x1\n011\n");
    await this.#lookAfterAction();
    const done = await this.#choose(":is(#text-form, #order-form) button:not([type])");
    assert.ok(this.screen.answers.isStale, "no button clears staleness");
    return done;
  }

  async #act() {
    const travel = (steps) => () => ((this.#hasTravelled = true), this.#go(steps));
    const all = Object.entries({
      ...ACTIONS,
      back: [3, travel(-1 - this.random.below(2))],
      lessons: [2, () => this.#explainTwice()],
      nothing: [2, () => this.#readNothing()],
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
    await this.#lookAfterAction();
    await this.#expectHonest();
  }

  /**
   * Does a few things. Then no Back, Forward, reload or click on a view may change the work, or what
   * Undo can reach.
   */
  async step() {
    for (let left = 1 + this.random.below(3); left > 0; left--) await this.#act();
    if (this.#hasTravelled || this.screen.entry.place.asideId)
      await this.#comeTo(this.screen.entry.place);
    this.#hasTravelled = false;
    const before = await this.#survey();
    if (!before) return;
    await this.#wander(this.screen.entry);
    await this.#expectHonest();
    const after = await this.#survey();
    assert.equal(after?.length ?? before.length, before.length, "Undo reaches as far");
    after?.forEach((screen, i) => this.#expectSame(screen, before[i], `the work, ${i} undos back`));
  }
}
