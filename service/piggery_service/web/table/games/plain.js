// Any game at all: its state as an outline, and a button for each legal command.
import { html } from "../libraries.js";
import { classes } from "../parts/art.js";
import { Move } from "../parts/move.js";
import { Scene } from "../parts/scene.js";
import { Seat } from "../parts/seat.js";

export const cover = "die";

export const pause = (event, own) => (own ? 0 : 700);

export function Board({ table }) {
  const { match, state, moves } = table;
  const chair = ({ seat }) => html`
    <li class=${classes({ active: match.toMove.includes(seat) })}><${Seat} match=${match} seat=${seat} /></li>
  `;
  const button = (move) => html`<${Move} key=${move.code} move=${move} table=${table} />`;
  return html`
    <div class="game">
      <${Scene}>
        <section class="plain panel">
          <ul class="seats">${match.seats.map(chair)}</ul>
          ${outline(state)}
        </section>
      <//>
      ${moves.length > 0 && html`<div class="dock row">${moves.map(button)}</div>`}
    </div>
  `;
}

function outline(value) {
  if (value === null || typeof value !== "object") return String(value ?? "–");
  const item = (inner) => html`<li>${outline(inner)}</li>`;
  const field = ([name, inner]) => html`<dt>${name}</dt><dd>${outline(inner)}</dd>`;
  return Array.isArray(value)
    ? html`<ul class="values">${value.map(item)}</ul>`
    : html`<dl>${Object.entries(value).map(field)}</dl>`;
}
