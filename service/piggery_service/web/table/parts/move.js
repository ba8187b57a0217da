import { html } from "../libraries.js";

/** The button for one of `legalCommands`, with its label unless it is given a face. Off without a `move`. */
export const Move = ({ move, table, class: look = "button", children, ...more }) => html`
  <button
    class="${look} ${move && move.code === table.hint?.code ? "hinted" : ""}"
    data-code=${move?.code}
    disabled=${!move}
    onClick=${() => table.play(move.code)}
    ...${more}
  >
    ${children ?? move.label}
  </button>
`;
