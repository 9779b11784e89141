// The page's state lives in the fragment of its address, which the server never sees.

const QUIET_MS = 300;

/** @type {() => URLSearchParams} */
let saveCurrent = () => new URLSearchParams();
let timer = 0;

/** @param {() => URLSearchParams} save */
export function linkTo(save) {
  return new URL(`#${save()}`, location.href).href;
}

/** @param {() => URLSearchParams} save Describes the tab that is now open. */
export function follow(save) {
  saveCurrent = save;
  stateChanged();
}

/** Updates the address once the changes pause. */
export function stateChanged() {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", linkTo(saveCurrent)), QUIET_MS);
}

/**
 * The step at which a link leaves a replay: the end, unless it names one.
 * @param {URLSearchParams} [state]
 */
export function stepOf(state) {
  return Number(state?.get("step")?.match(/^\d+$/) ?? Infinity);
}
