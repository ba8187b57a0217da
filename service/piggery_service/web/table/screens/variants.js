// A game's options, each with the input that suits its default.
import { defaultOptions } from "../api/schema.js";
import { html, useEffect, useState } from "../libraries.js";
import { complain } from "../parts/notices.js";

export function Variants({ game, value, onChange }) {
  const [defaults, setDefaults] = useState(null);
  useEffect(() => void defaultOptions(game).then(setDefaults, complain), []);
  if (!defaults) return null;
  const options = value ?? defaults;
  return game.options.map(
    ({ name, label, text }) => html`
      <label class="variant">
        <${Input} value=${options[name]} set=${(chosen) => onChange({ ...options, [name]: chosen })} />
        <span><b>${label}</b><small>${text}</small></span>
      </label>
    `,
  );
}

function Input({ value, set }) {
  if (typeof value === "boolean") {
    return html`<input type="checkbox" checked=${value} onChange=${({ target }) => set(target.checked)} />`;
  }
  if (typeof value === "number") {
    return html`<input type="number" value=${value} onChange=${({ target }) => set(+target.value)} />`;
  }
  return html`<input value=${value} onChange=${({ target }) => set(target.value)} />`;
}
