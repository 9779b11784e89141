// Calls to the public API. Routes are relative, so the page works under any sub-path.
import { CHOOSE_AGAIN, isUnreadableFile } from "./file.js";
import { complaintOf, ProblemBox } from "./problem.js";
import { announce } from "./store.js";

/** @typedef {{detail: string, code?: string, status?: number, pointer?: string, line?: number, column?: number}} Problem */
/** @typedef {Record<`${"read" | "queue" | "parse" | "solve" | "total"}_us`, number>} Timing */
/** @typedef {{timing: Timing, warnings?: string[]}} Timed */

/**
 * @template Reply
 * @typedef {object} Call
 * @property {string} route
 * @property {Record<string, unknown> | string | Blob} [body] Without one, this is a GET.
 * @property {(reply: Reply) => void} [onReply]
 * @property {(problem: Problem) => boolean | undefined} [onRefusal] Returns whether it has dealt with it.
 * @property {() => void} [again] What "Try again" does, if not to send just this again.
 * @property {() => boolean} [isMoot] Whether the person has since done something else instead.
 */

const TIMEOUT_S = 20;

/**
 * @template Reply
 * @param {Call<Reply>} call
 * @param {AbortController} control
 * @returns {Promise<{reply?: Reply, problem?: Problem}>}
 */
async function exchange({ route, body }, control) {
  const timer = setTimeout(() => control.abort(), TIMEOUT_S * 1000);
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
    if (await isUnreadableFile(body)) return { problem: { status: 400, detail: CHOOSE_AGAIN } };
  } finally {
    clearTimeout(timer);
  }
  const why = control.signal.aborted
    ? ` in ${TIMEOUT_S} seconds`
    : response
      ? ` (${response.status})`
      : "";
  return { problem: { detail: `The server did not answer${why}.` } };
}

/**
 * The state's values are never changed in place, so equal members are the same members.
 * @param {Call<never>} a
 * @param {Call<never> | undefined} b
 */
function isSameCall(a, b) {
  if (a.route !== b?.route) return false;
  if (typeof a.body !== "object" || typeof b.body !== "object") return a.body === b.body;
  const [ours, theirs] = [Object.values(a.body), Object.values(b.body)];
  return ours.length === theirs.length && ours.every((value, i) => value === theirs[i]);
}

/**
 * A call that has no reply.
 * @typedef {object} Open
 * @property {Call<any>} call
 * @property {AbortController} control
 * @property {"waiting" | "refused" | "failed"} state
 * @property {string} [why] It failed.
 * @property {number} [wantedIn] The last drawing that wanted it. An action's call has none.
 */

/** @type {Map<Slot<any>, Open>} */
const open = new Map();
let drawing = 0;

/**
 * One question to the server. Only the latest call counts, so a slow reply never overwrites a newer
 * one. A refusal is shown in the slot's own place. An outage is the whole page's, and is told once.
 * @template Reply
 */
export class Slot {
  /** @type {{call: Call<Reply>, reply: Reply} | undefined} The last success, which may be stale. */
  last;
  #box;

  /** @param {Element} place */
  constructor(place) {
    this.#box = new ProblemBox(place);
  }

  /** The latest call. */
  get call() {
    return open.get(this)?.call ?? this.last?.call;
  }

  /** Whether the server has left the latest call unanswered. */
  get hasFailed() {
    return open.get(this)?.state === "failed";
  }

  /**
   * For a view: asks unless it has already, and returns the reply to just this call, if it is here.
   * @param {Call<Reply>} call
   */
  want(call) {
    if (isSameCall(call, this.last?.call)) return this.last?.reply;
    if (!isSameCall(call, open.get(this)?.call)) this.send(call);
    Object.assign(open.get(this) ?? {}, { wantedIn: drawing });
    return undefined;
  }

  /**
   * For an action: asks now.
   * @param {Call<Reply>} call
   */
  async send(call) {
    this.clear();
    /** @type {Open} */
    const own = { call, control: new AbortController(), state: "waiting" };
    open.set(this, own);
    announce();
    const { reply, problem } = await exchange(call, own.control);
    if (open.get(this) !== own) return;
    if (!problem) {
      open.delete(this);
      this.last = { call, reply: /** @type {Reply} */ (reply) };
      call.onReply?.(this.last.reply);
    } else if (Number(problem.status) < 500 && problem.code !== "overloaded") {
      own.state = "refused";
      if (!call.onRefusal?.(problem)) this.#box.show(complaintOf(problem));
    } else Object.assign(own, { state: "failed", why: problem.detail });
    announce();
  }

  /** Drops a call that is on its way, or its problem. */
  clear() {
    open.get(this)?.control.abort();
    open.delete(this);
    this.#box.show(null);
  }
}

/** After drawing: drops the calls that nobody wants any more, and says how the others are doing. */
export function settleCalls() {
  for (const [slot, { call, wantedIn = drawing }] of open)
    if (wantedIn !== drawing || call.isMoot?.()) slot.clear();
  drawing++;
  const calls = [...open.values()];
  return {
    isWaiting: calls.some(({ state }) => state === "waiting"),
    outage: calls.find(({ state }) => state === "failed")?.why,
  };
}

/**
 * Forgets the view's calls that failed, so that it asks again for what it needs.
 * @param {boolean} repeatsActions Whether an action that failed is repeated. If not, it waits on.
 */
export function retryCalls(repeatsActions) {
  for (const [slot, { call, state, wantedIn }] of [...open]) {
    if (state !== "failed") continue;
    if (wantedIn !== undefined) slot.clear();
    else if (repeatsActions) (call.again ?? (() => slot.send(call)))();
    announce();
  }
}
