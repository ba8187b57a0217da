// Requests that a tap starts, and those that a screen makes by itself.
import { html, useEffect, useRef, useState } from "../libraries.js";
import { complain } from "./notices.js";

/**
 * [start, busy]: `start` runs one task at a time, and shows its refusal if there is one. It calls
 * `then` with the result only if the player is still here, so a slow answer pulls nobody away.
 */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const here = useRef(true);
  useEffect(() => () => (here.current = false), []);
  function start(task, then) {
    if (busy) return;
    setBusy(true);
    task()
      .then((result) => here.current && then?.(result))
      .catch(complain)
      .finally(() => setBusy(false));
  }
  return [start, busy];
}

export function TaskButton({ task, then, class: look = "button", children, ...more }) {
  const [start, busy] = useTask();
  const onClick = () => start(task, then);
  return html`<button class=${look} aria-busy=${busy} onClick=${onClick} ...${more}>${children}</button>`;
}

/** What `load` gives, or undefined until it has. It runs again when `inputs` change, and `everyMs`. */
export function useLoaded(load, inputs, everyMs) {
  const [loaded, setLoaded] = useState();
  useEffect(() => {
    let timer;
    let outdated = false;
    async function refresh(needed) {
      if (needed) await load().then((result) => outdated || setLoaded(result), onRefused);
      if (everyMs && !outdated) timer = setTimeout(() => refresh(!document.hidden), everyMs);
    }
    refresh(true);
    return () => {
      outdated = true;
      clearTimeout(timer);
    };
  }, inputs);
  return loaded;
}

/** The snapshot of one of the client's live views, which stays connected while the component shows. */
export function useSnapshot(view) {
  const [, setSnapshot] = useState();
  useEffect(() => {
    const refresh = () => setSnapshot(view?.getSnapshot());
    const unsubscribe = view?.subscribe(refresh);
    refresh();
    return unsubscribe;
  }, [view]);
  return view?.getSnapshot();
}

// A player who has expired simply has nothing to show.
const onRefused = (refused) => refused.code === "UNAUTHENTICATED" || complain(refused);
