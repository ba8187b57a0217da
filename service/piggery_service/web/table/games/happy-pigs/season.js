// The round: its card, who picked what, and the flu to come.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { Move } from "../../parts/move.js";
import { nameOf } from "../../parts/seat.js";

const SEASONS = {
  SPRING: say("Spring", "春季"),
  SUMMER: say("Summer", "夏季"),
  AUTUMN: say("Autumn", "秋季"),
  WINTER: say("Winter", "冬季"),
};
const ROUNDS = Array.from({ length: 16 }, (_, n) => n + 1);
const roundsToFlu = (round) => (4 - (round % 4)) % 4;

const OPENING = {
  name: say("Stock your farm", "開局採購"),
  text: say("Buy up to four pigs or tools.", "最多可以買四樣豬隻或道具。"),
};

export function Season({ table }) {
  const { card, round } = table.state;
  const { name, text } = card ? table.piece(card.event) : OPENING;
  const choosing = table.moves.some(({ action }) => action);
  return html`<section key=${round} class="season panel ${card?.season ?? ""}">
    <div class="event">
      <${Art} name=${card?.season ?? "buy"} />
      <div>
        ${card && html`<small>${SEASONS[card.season]} · ${say(`round ${round} of 16`, `第 ${round}／16 輪`)}</small>`}
        <h2>${name}</h2>
        <p>${text}</p>
        <div class="year" aria-hidden="true">
          ${ROUNDS.map((n) => html`<i class=${classes({ past: n < round, now: n === round })} />${!roundsToFlu(n) && html`<${Art} name="flu" />`}`)}
        </div>
      </div>
    </div>
    ${card &&
    html`<div class="actions">
      ${["FEED", "BUY", "MATE", "SELL"].map((action) => html`<${Action} action=${action} table=${table} />`)}
      ${choosing && html`<p>${say("Pick one. Whoever picks the same shares its count.", "選一種行動。選到同一種的人要平分次數。")}</p>`}
    </div>`}
  </section>`;
}

function Action({ action, table }) {
  const { match, state, moves, log } = table;
  const { name, text } = table.piece(action);
  const shared = state.phase === "ACT" && log.findLast(({ type }) => type === "ACTIONS_SHARED");
  const shareOf = (seat) => shared && shared.happyPigs.actionsShared.shares.find((one) => one.seat === seat)?.count;
  const pickers = state.farms.filter(({ choice }) => choice === action);
  const mine = pickers.some(({ seat }) => seat === match.you);
  return html`<div>
    <${Move} class=${classes({ action: true, mine })} move=${moves.find((move) => move.action === action)} table=${table} title=${text}>
      <${Art} name=${action} /><span>${name} <b>${state.card[action.toLowerCase()]}</b></span>
    <//>
    <ul>
      ${pickers.map(({ seat }) => html`<li class="seat-${seat}"><bdi>${nameOf(match, seat)}</bdi>${shared && html` <b>×${shareOf(seat)}</b>`}</li>`)}
    </ul>
  </div>`;
}

export function FluWarning({ table: { match, state } }) {
  const rounds = roundsToFlu(state.round);
  if (rounds > 1 || state.phase === "OPENING") return null;
  const exposed = state.farms[match.you]?.pigs.filter((pig) => !pig.vaccinated).length;
  const when = rounds ? say("Flu strikes after the next round.", "下一輪結束時會爆發流感。") : say("Flu strikes after this round!", "這一輪結束時會爆發流感！");
  const what = exposed
    ? say(`${exposed} of your pigs will die unless vaccinated.`, `你有 ${exposed} 隻豬還沒打疫苗，不打就會死掉。`)
    : say("Every pig that is not vaccinated will die.", "沒打疫苗的豬都會死掉。");
  return html`<p class=${classes({ flu: true, urgent: exposed && !rounds })} role="alert">
    <${Art} name="flu" /><span><b>${when}</b> ${what}</span>
  </p>`;
}
