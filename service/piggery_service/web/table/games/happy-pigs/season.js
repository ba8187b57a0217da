// The round: its card, and who picked what.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { isBetter, Move } from "../../parts/move.js";
import { nameOf } from "../../parts/seat.js";
import { ROUNDS, Year } from "./year.js";

const ACTIONS = ["FEED", "BUY", "MATE", "SELL"];
export const SEASONS = {
  SPRING: say("Spring", "春季"),
  SUMMER: say("Summer", "夏季"),
  AUTUMN: say("Autumn", "秋季"),
  WINTER: say("Winter", "冬季"),
};
const OPENING = {
  name: say("Stock your farm", "開局採購"),
  text: say("Buy your first pigs and tools in the shop.", "先到商店買第一批豬和道具。"),
};

export function Season({ table }) {
  const { card, round } = table.state;
  const { name, text } = card ? table.piece(card.event) : OPENING;
  const count = say(`round ${round} of ${ROUNDS}`, `第 ${round}／${ROUNDS} 輪`);
  return html`
    <section key=${round} class="season panel ${card?.season ?? ""}">
      <div class="event">
        <${Art} name=${card?.season ?? "buy"} />
        <div>
          ${card && html`<small>${SEASONS[card.season]} · ${count}</small>`}
          <h2>${name}</h2>
          <p>${text}</p>
          <${Year} round=${round} />
        </div>
      </div>
      ${card && html`<${Actions} table=${table} />`}
    </section>
  `;
}

/** The event once more, for a turn in which the card is scrolled out of sight. */
export function Reminder({ table: { state, piece } }) {
  if (!state.card || state.card.event === "NO_EVENT") return null;
  const { name, text } = piece(state.card.event);
  return html`
    <p class="warning reminder">
      <${Art} name=${state.card.season} /><span><b>${name}${say(": ", "：")}</b>${text}</span>
    </p>
  `;
}

const Actions = ({ table }) =>
  html`<div class="actions">${ACTIONS.map((action) => html`<${Action} action=${action} table=${table} />`)}</div>`;

function Action({ action, table }) {
  const { match, state, moves, piece } = table;
  const move = moves.find((one) => one.action === action);
  const pickers = state.farms.filter(({ choice }) => choice === action);
  const better = isBetter(table, { action });
  const mine = pickers.some(({ seat }) => seat === match.you);
  return html`
    <div>
      <${Move} class=${classes({ action: true, mine, better })} title=${piece(action).text} ...${{ move, table }}>
        <${Art} name=${action} />
        <span>${piece(action).name} <b>${state.card[action.toLowerCase()]}</b></span>
      <//>
      <ul>${pickers.map(({ seat }) => html`<${Picker} seat=${seat} table=${table} />`)}</ul>
    </div>
  `;
}

/** The state has only what is left of a share, so the whole of it comes from the log. */
function shareOf(seat, { state, log }) {
  // After an undo, the log also has rounds that were taken back.
  let [round, shares] = [];
  for (const { happyPigs } of log) {
    round = happyPigs?.roundStarted?.round ?? round;
    if (round === state.round) shares = happyPigs?.actionsShared?.shares ?? shares;
  }
  return state.phase === "ACT" && shares?.find((one) => one.seat === seat);
}

function Picker({ seat, table }) {
  const share = shareOf(seat, table);
  return html`
    <li class="seat-${seat}"><bdi>${nameOf(table.match, seat)}</bdi>${share && html` <b>×${share.count}</b>`}</li>
  `;
}
