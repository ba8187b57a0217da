// Requests that a tap starts.
import { html, useState } from "../libraries.js";
import { complain } from "./notices.js";

/** [start, busy]: `start` runs one task at a time, and shows its refusal if there is one. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  function start(task) {
    if (busy) return;
    setBusy(true);
    task()
      .catch(complain)
      .finally(() => setBusy(false));
  }
  return [start, busy];
}

export function TaskButton({ task, class: look = "button", children }) {
  const [start, busy] = useTask();
  return html`<button class=${look} aria-busy=${busy} onClick=${() => start(task)}>${children}</button>`;
}
