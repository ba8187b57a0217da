// A game's options, each with the input that suits it.
import { lookOf } from "../games/index.js";
import { html } from "../libraries.js";
import { Check, Choice } from "../parts/choice.js";

export function Variants({ game, value, onChange }) {
  const options = value ?? game.defaultOptions[game.key];
  return game.options.map(({ name, label, text }) => {
    const set = (chosen) => onChange({ ...options, [name]: chosen });
    const choices = lookOf(game.id).optionChoices?.[name];
    return html`<${Option} ...${{ label, text, choices }} value=${options[name]} onChange=${set} />`;
  });
}

function Option(option) {
  const { label, text, choices, value, onChange } = option;
  if (typeof value === "boolean") return html`<${Check} ...${option} />`;
  if (choices) {
    const options = choices.map((one) => [one, one]);
    return html`<div><${Choice} legend=${label} ...${{ options, value, onChange }} /><small>${text}</small></div>`;
  }
  const isNumber = typeof value === "number";
  const read = ({ target }) => onChange(isNumber ? Number(target.value) : target.value);
  return html`
    <label class="variant">
      <input type=${isNumber ? "number" : "text"} value=${value} onChange=${read} />
      <span><b>${label}</b><small>${text}</small></span>
    </label>
  `;
}
