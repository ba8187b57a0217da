import { html, useRef } from "../libraries.js";

/** A button that opens a dialog. Any button inside closes it again. */
export function DialogButton({ label, title, children }) {
  const dialog = useRef();
  return html`
    <button class="quiet" onClick=${() => dialog.current.showModal()}>${label}</button>
    <dialog ref=${dialog} class="panel" aria-label=${title} closedby="any">
      <form method="dialog"><h2 tabindex="-1" autofocus>${title}</h2>${children}</form>
    </dialog>
  `;
}
