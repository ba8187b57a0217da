import { html } from "../libraries.js";

/** Radio buttons. `options` holds [value, what to show] pairs. */
export const Choice = ({ legend, options, value, onChange, class: look = "pills" }) => html`
  <fieldset class="choice ${look}">
    <legend>${legend}</legend>
    ${options.map(
      ([one, shown]) => html`<label>
        <input type="radio" name=${legend} checked=${one === value} onChange=${() => onChange(one)} />${shown}
      </label>`,
    )}
  </fieldset>
`;
