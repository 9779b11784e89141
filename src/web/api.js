// Calls to the public API. Routes are relative, so the page works under any sub-path.

/** @typedef {{detail: string, pointer?: string, line?: number, column?: number}} Problem */
/** @typedef {Record<`${"read" | "queue" | "parse" | "solve" | "total"}_us`, number>} Timing */
/** @typedef {{timing: Timing, warnings?: string[]}} Timed */

/** A series of calls of which only the latest counts, so a slow reply never overwrites a newer. */
export class Channel {
  #latest = new AbortController();

  cancel() {
    this.#latest.abort();
  }

  /**
   * Calls one of the two handlers, unless the call has been replaced or cancelled by then.
   * @template Reply
   * @param {string} route
   * @param {object | Blob | undefined} body Without one, this is a GET.
   * @param {(reply: Reply) => void} onReply
   * @param {(problem: Problem) => void} onProblem
   */
  async call(route, body, onReply, onProblem) {
    this.cancel();
    const { signal } = (this.#latest = new AbortController());
    const bytes = body instanceof Blob ? body : JSON.stringify(body);
    let response, reply;
    try {
      response = await fetch(route, { method: body ? "POST" : "GET", body: bytes, signal });
      reply = await response.json();
    } catch {
      // There is no reply, and the default problem below says so.
    }
    if (signal.aborted) return;
    if (response?.ok && reply) onReply(reply);
    else if (reply?.detail) onProblem(reply);
    else
      onProblem({ detail: `The server did not answer${response ? ` (${response.status})` : ""}.` });
  }
}

export function randomSeed() {
  return String(Math.floor(Math.random() * 1e6));
}
