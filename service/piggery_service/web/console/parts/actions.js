// Buttons that ask something of the service. A refusal stays on the screen, beside what was typed.
import { say } from "../../table/language.js";
import { html, useLayoutEffect, useRef, useState } from "../../table/libraries.js";
import { explain } from "../api.js";

export const Problem = ({ text }) => text && html`<p class="problem" role="alert">${text}</p>`;

/** `start` runs `task` once at a time, as a click's or a form's handler. `problem` says why it failed. */
export function useAction(task) {
  const [{ busy = false, problem }, setState] = useState({});
  function start(event) {
    event.preventDefault();
    if (busy) return;
    setState({ busy: true });
    task(event).then(
      () => setState({}),
      (error) => setState({ problem: explain(error) }),
    );
  }
  return { start, busy, problem };
}

/** A button for what can be undone, so it asks nothing. */
export function Action({ task, children }) {
  const { start, busy, problem } = useAction(task);
  return html`<div class="task">
    <button class="button" aria-busy=${busy} onClick=${start}>${children}</button>
    <${Problem} text=${problem} />
  </div>`;
}

/** A button that asks first. `task` gets the values of the dialog's fields, by their names. */
export function Confirmed({ label, class: look = "", ...question }) {
  const [open, setOpen] = useState(false);
  return html`<div class="task">
    <button class="button ${look}" aria-haspopup="dialog" onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Question} ...${question} onClose=${() => setOpen(false)} />`}
  </div>`;
}

function Question({ title, about, confirm, task, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  const close = () => dialog.current?.close();
  const { start, busy, problem } = useAction(({ target }) =>
    task(Object.fromEntries(new FormData(target))).then(close),
  );
  // The second click of a double click may land on the dialog, which nobody has read yet.
  const ignoreDouble = (event) => event.detail > 1 && event.preventDefault();
  // Cancel comes first, so that it has the focus in a dialog without fields.
  return html`
    <dialog
      ref=${dialog}
      class="panel"
      aria-label=${title}
      onClose=${onClose}
      onCancel=${(event) => busy && event.preventDefault()}
    >
      <form onSubmit=${start}>
        <h2>${title}</h2>
        <p><b><bdi>${about}</bdi></b></p>
        ${children}
        <${Problem} text=${problem} />
        <div class="row answers">
          <button type="button" class="button" disabled=${busy} onClick=${close}>${say("Cancel", "取消")}</button>
          <button class="button primary" aria-busy=${busy} onClick=${ignoreDouble}>${confirm}</button>
        </div>
      </form>
    </dialog>
  `;
}
