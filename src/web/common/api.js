// Calls to the public API. Routes are relative, so the page works under any sub-path.
import { ProblemBox } from "./problem.js";
import { announce } from "./store.js";

/** @typedef {{detail: string, status?: number, pointer?: string, line?: number, column?: number}} Problem */
/** @typedef {Record<`${"read" | "queue" | "parse" | "solve" | "total"}_us`, number>} Timing */
/** @typedef {{timing: Timing, warnings?: string[]}} Timed */

/**
 * @template Reply
 * @typedef {object} Call
 * @property {string} route
 * @property {Record<string, unknown> | string | Blob} [body] Without one, this is a GET.
 * @property {(reply: Reply) => void} [onReply]
 * @property {(problem: Problem) => boolean} [onProblem] Returns whether it has dealt with it.
 */

const PATIENCE_S = 20;

/**
 * @template Reply
 * @param {Call<Reply>} call
 * @param {AbortController} control
 * @returns {Promise<{reply?: Reply, problem?: Problem}>}
 */
async function exchange({ route, body }, control) {
  const timer = setTimeout(() => control.abort(), PATIENCE_S * 1000);
  let response;
  try {
    response = await fetch(route, {
      method: body ? "POST" : "GET",
      body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
      signal: control.signal,
    });
    const isText = route.includes("format=text") && response.ok;
    const reply = await (isText ? response.text() : response.json());
    if (response.ok) return { reply };
    if (reply.detail) return { problem: reply };
  } catch {
    // There is no reply, and the problem below says so.
  } finally {
    clearTimeout(timer);
  }
  const why = control.signal.aborted
    ? ` in ${PATIENCE_S} seconds`
    : response
      ? ` (${response.status})`
      : "";
  return { problem: { detail: `The server did not answer${why}.` } };
}

/**
 * The state's values are never changed in place, so equal members are the same members.
 * @param {Call<never>["body"]} a
 * @param {Call<never>["body"]} b
 */
function isSameBody(a, b) {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  const [ours, theirs] = [Object.values(a), Object.values(b)];
  return ours.length === theirs.length && ours.every((value, i) => value === theirs[i]);
}

/** @type {Set<{clear(): void}>} The slots that wait for a reply. */
const waiting = new Set();
/** @type {Map<{clear(): void}, boolean>} Those that a view wanted in vain, and whether it still does. */
const unmet = new Map();

/**
 * One question to the server, with a place on the page for its problem. Only the latest call
 * counts, so a slow reply never overwrites a newer one.
 * @template Reply
 */
export class Slot {
  /** @type {Call<Reply> | undefined} */
  call;
  /** @type {{call: Call<Reply>, reply: Reply} | undefined} The last success, which may be stale. */
  last;
  #control = new AbortController();

  /** @param {Element} place Where a problem appears. */
  constructor(place) {
    this.box = new ProblemBox(place);
  }

  /**
   * For a view: asks unless it has already, and returns the reply to just this call, if it is here.
   * @param {Call<Reply>} call
   */
  want(call) {
    if (call.route !== this.call?.route || !isSameBody(call.body, this.call.body)) this.send(call);
    if (this.last?.call === this.call) return this.last?.reply;
    unmet.set(this, true);
    return undefined;
  }

  /**
   * For an action: asks now. "Try again" repeats this very call.
   * @param {Call<Reply>} call
   */
  async send(call) {
    this.clear();
    this.call = call;
    waiting.add(this);
    announce();
    const control = this.#control;
    const { reply, problem } = await exchange(call, control);
    if (control !== this.#control) return;
    waiting.delete(this);
    if (reply !== undefined) {
      this.last = { call, reply };
      unmet.delete(this);
      call.onReply?.(reply);
    } else if (problem && !call.onProblem?.(problem)) {
      const isRefusal = Number(problem.status) < 500;
      this.box.show(problem, { retry: isRefusal ? undefined : () => this.send(call) });
    }
    announce();
  }

  /** Drops a call that is on its way, or its problem. */
  clear() {
    this.#control.abort();
    this.#control = new AbortController();
    this.call = undefined;
    this.box.hide();
    waiting.delete(this);
    unmet.delete(this);
  }

  get isWaiting() {
    return waiting.has(this);
  }
}

/** After drawing: drops the calls that no view wants any more, and returns whether others wait. */
export function settleCalls() {
  for (const [slot, isWanted] of unmet) {
    if (isWanted) unmet.set(slot, false);
    else slot.clear();
  }
  return waiting.size > 0;
}
