import { html } from "../libraries.js";
import { classes } from "./art.js";

/** Whether the review's best move uses this piece, such as `{ card: "MUD" }`. */
export const isBetter = ({ better = [] }, piece) =>
  better.some((aim) => Object.entries(piece).every(([name, value]) => aim[name] === value));

/**
 * The button for one of `legalCommands`, with its label unless it is given a face. Without a `move` it
 * is off, unless it has `onWhyNot`, which a tap then calls to explain why.
 */
export function Move({ move, table, class: look = "button", onWhyNot, children, ...more }) {
  const is = (other) => move && move.code === other?.code;
  return html`
    <button
      class="${look} ${classes({ lit: move, hinted: is(table.hint), sent: is(table.sent) })}"
      data-code=${move?.code}
      disabled=${!move && !onWhyNot}
      onClick=${move ? () => table.play(move) : onWhyNot}
      ...${more}
    >
      ${children ?? move.label}
    </button>
  `;
}
