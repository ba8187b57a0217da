// Ways to get a link or a code from one device to another.
import { say } from "../language.js";
import { html, useRef, useState } from "../libraries.js";
import { useLoaded, useTask } from "./task.js";

// A camera needs this many blank squares around the code.
const QUIET_ZONE = 4;

/** A button that copies `text`. If the browser has no clipboard API, it copies the element in the ref `from`. */
export function CopyButton({ text, from, label }) {
  const [copied, setCopied] = useState(null);
  async function copy() {
    if (from.current.select) from.current.select();
    else getSelection().selectAllChildren(from.current);
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // There is no clipboard API on plain HTTP, and a browser may refuse it elsewhere.
      setCopied(document.execCommand("copy") && text);
    }
  }
  return html`
    <button type="button" class="button primary" onClick=${copy}>
      ${copied === text ? say("Copied", "已複製") : label}
    </button>
  `;
}

export function CopyLink({ link, label }) {
  const field = useRef();
  return html`
    <div class="row">
      <input ref=${field} readonly aria-label=${label} value=${link} />
      <${CopyButton} text=${link} from=${field} label=${say("Copy link", "複製連結")} />
    </div>
  `;
}

export function QrCode({ link }) {
  const library = useLoaded(() => import("../../vendor/uqr/index.mjs"), []);
  if (!library) return html`<div class="qr" />`;
  const { size, data } = library.encode(link, { ecc: "M", border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`
    <svg class="qr" role="img" aria-label=${say("QR code", "QR 碼")} viewBox="0 0 ${size} ${size}">
      <rect width=${size} height=${size} fill="#fff" />
      <path d=${squares.join("")} shape-rendering="crispEdges" />
    </svg>
  `;
}

/** A field for a code. `onCode` gets what was typed, or the code out of a pasted link, and may be slow. */
export function CodeForm({ label, action, onCode }) {
  const [start, busy] = useTask();
  function onSubmit(event) {
    event.preventDefault();
    const form = event.target;
    const typed = form.elements.typed.value;
    const code = typed.match(/#\/\w+\/([\w-]+)/)?.[1] ?? typed;
    start(
      async () => onCode(code),
      () => form.reset(),
    );
  }
  return html`
    <form class="code-form" onSubmit=${onSubmit}>
      <h3><label for="typed">${label}</label></h3>
      <div class="row">
        <input id="typed" required autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck=${false} />
        <button class="button" aria-busy=${busy}>${action}</button>
      </div>
    </form>
  `;
}
