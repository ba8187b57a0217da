import { say } from "../language.js";
import { html } from "../libraries.js";

export function NameField({ name, onChange }) {
  const onInput = ({ target }) => onChange(target.value);
  return html`
    <label class="name">
      ${say("Your name", "你的名字")}
      <input value=${name} onInput=${onInput} required maxlength="40" autocomplete="nickname" />
    </label>
  `;
}
