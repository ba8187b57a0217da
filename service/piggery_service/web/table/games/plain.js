// Any game at all: its state as an outline, and a button for each legal command.
import { selectAll } from "../api/schema.js";
import { html } from "../libraries.js";
import { classes } from "../parts/art.js";
import { Move } from "../parts/move.js";
import { Seat } from "../parts/seat.js";

export const cover = "die";

export const fields = async ({ key }) => ({ state: await selectAll("GameState", key), command: "", event: "" });

export const pause = (event, own) => (own ? 0 : 700);

export const Board = ({ table }) => html`
  <section class="plain panel">
    <ul class="seats">
      ${table.match.seats.map(
        ({ seat }) =>
          html`<li class=${classes({ active: table.match.toMove.includes(seat) })}><${Seat} match=${table.match} seat=${seat} /></li>`,
      )}
    </ul>
    ${outline(table.state)}
  </section>
  ${table.moves.length > 0 &&
  html`<div class="dock row">${table.moves.map((move) => html`<${Move} key=${move.code} move=${move} table=${table} />`)}</div>`}
`;

function outline(value) {
  if (Array.isArray(value)) return html`<ul class="values">${value.map((item) => html`<li>${outline(item)}</li>`)}</ul>`;
  if (value === null || typeof value !== "object") return String(value ?? "–");
  return html`<dl>${Object.entries(value).map(([name, item]) => html`<dt>${name}</dt><dd>${outline(item)}</dd>`)}</dl>`;
}
