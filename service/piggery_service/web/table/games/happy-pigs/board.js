// Happy Pigs: pick an action on the season card, then tap pigs and the shop.
import { say } from "../../language.js";
import { html, useLayoutEffect, useRef, useState } from "../../libraries.js";
import { Move } from "../../parts/move.js";
import { rivalsOf } from "../../parts/seat.js";
import { Farm } from "./farm.js";
import { FluWarning, Season } from "./season.js";
import { Shop } from "./shop.js";

export const cover = "large";
export const pitch = say("Breed, feed and sell for a year. 45 minutes.", "養豬一整年，看誰最有錢。約 45 分鐘。");
export const picturedKinds = ["ACTION", "PIG", "TOOL", "PEN"];

export const fields = () => ({
  state: `happyPigs {
    phase round startSeat card { season event feed buy mate sell } shop { item stock buyPrice sellPrice }
    farms {
      seat money pens nextPenPrice vaccines supplements charms hasChosen choice actionsLeft
      pigs { number size vaccinated pen x y width height }
    }
  }`,
  command: `command { happyPigs {
    choose { action } buy { item } feed { pig } mate { pig } sell { pig } vaccinate { pig } endTurn
  } }`,
  event: `happyPigs {
    actionsShared { shares { seat action count } } itemBought { item } giftReceived { item }
    pigFed { pig } pigBorn { parent } pigSold { pig } pigVaccinated { pig } fluStruck { pigs }
  }`,
});

const NEWS = { GIFT_RECEIVED: 1300, FLU_STRUCK: 1600, HERD_SOLD: 900 };
const DEEDS = { ITEM_BOUGHT: 550, PIG_FED: 550, PIG_BORN: 550, PIG_SOLD: 550, PIG_VACCINATED: 400, TURN_ENDED: 450 };
export const pause = ({ type }, own) => NEWS[type] ?? (own ? 0 : (DEEDS[type] ?? 0));

/** A legal command with its arguments laid beside its code: `action`, `item` or `pig`. */
function opened(move) {
  const [verb, details] = Object.entries(move.command.happyPigs).find(([, value]) => value);
  return { ...move, verb, ...details };
}

export function Board({ table: given }) {
  const piece = (wanted) => given.game.pieces.find(({ code }) => code === wanted);
  const table = { ...given, moves: given.moves.map(opened), piece };
  const { match, state, moves } = table;
  const board = useRef();
  const [picked, setPicked] = useState(null);
  const offers = moves.filter(({ pig }) => picked?.turn === match.turn && pig === picked.pig);
  const held = offers[0]?.pig;
  const pick = (pig) => setPicked(pig === held ? null : { pig, turn: match.turn });
  useLayoutEffect(() => board.current.querySelector(".offer")?.focus(), [held]);

  const farm = (one) => html`<${Farm} key=${one.seat} farm=${one} ...${{ table, held, pick }} />`;
  const end = moves.find(({ verb }) => verb === "endTurn");
  return html`<div class="happy-pigs" ref=${board} onKeyDown=${({ key }) => key === "Escape" && setPicked(null)}>
    ${!match.result && html`<${Season} table=${table} /><${FluWarning} table=${table} />`}
    <div class="homestead">
      ${match.you !== null && farm(state.farms[match.you])}
      ${!match.result && html`<${Shop} table=${table} />`}
    </div>
    <div class="rivals">${rivalsOf(match, state.farms).map(farm)}</div>
    ${end &&
    html`<div class="dock prompt">
      ${!offers.length && html`<p>${advice(table)}</p>`}
      ${offers.map((move) => html`<${Move} key=${move.code} class="button primary offer" move=${move} table=${table} />`)}
      <${Move} key="end" class=${moves.length > 1 ? "button" : "button primary"} move=${end} table=${table} />
    </div>`}
  </div>`;
}

function advice({ match, state, moves, piece }) {
  const { choice, actionsLeft } = state.farms[match.you];
  const action = piece(choice ?? "BUY").name;
  const left = say(`${action}: ${actionsLeft} left. `, `${action}：還剩 ${actionsLeft} 次。`);
  if (moves.some(({ item }) => item)) return left + say("Tap something in the shop.", "請在商店點選要買的東西。");
  if (moves.some(({ pig }) => pig)) return left + say("Tap a pig that lights up.", "請點亮起來的豬。");
  return say("Nothing more to do.", "沒有其他事可以做了。");
}
