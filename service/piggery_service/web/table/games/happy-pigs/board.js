// Happy Pigs: pick an action on the season card, then tap pigs and the shop.
import { say } from "../../language.js";
import { html, useLayoutEffect, useRef, useState } from "../../libraries.js";
import { classes } from "../../parts/art.js";
import { Move } from "../../parts/move.js";
import { rivalsOf } from "../../parts/seat.js";
import { focusOn } from "../../playing/focus.js";
import { Farm } from "./farm.js";
import { Season } from "./season.js";
import { Shop } from "./shop.js";
import { FluWarning } from "./year.js";

export const cover = "large";
export const pitch = say("Breed, feed and sell for a year. 45 minutes.", "養豬一年比財富。約四十五分鐘。");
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

// News is shown to everybody, and a deed to all but its doer.
const NEWS = { GIFT_RECEIVED: 1300, FLU_STRUCK: 1600, HERD_SOLD: 900 };
const DEEDS = ["ITEM_BOUGHT", "PIG_FED", "PIG_BORN", "PIG_SOLD", "PIG_VACCINATED", "TURN_ENDED"];
export const pause = ({ type }, own) => NEWS[type] ?? (DEEDS.includes(type) && !own ? 550 : 0);

/** A legal command with its arguments laid beside its code: `action`, `item` or `pig`. */
function opened(move) {
  const [verb, details] = Object.entries(move.command.happyPigs).find(([, value]) => value);
  return { ...move, verb, ...details };
}

export function Board({ table: given }) {
  const table = { ...given, moves: given.moves.map(opened) };
  const { match, state, moves } = table;

  // `held` is the number of the pig that was tapped, for as long as there are `offers` for it.
  const [picked, setPicked] = useState(null);
  const offers = moves.filter(({ pig }) => picked?.turn === match.turn && pig === picked.pig);
  const held = offers[0]?.pig;
  const pick = (pig) => setPicked(pig === held ? null : { pig, turn: match.turn });

  const board = useRef();
  useLayoutEffect(() => focusOn(board.current.querySelector(".offer")), [held]);
  const onKeyDown = ({ key }) => key === "Escape" && setPicked(null);

  const farm = (one) => html`<${Farm} key=${one.seat} farm=${one} ...${{ table, held, pick }} />`;
  return html`
    <div class="happy-pigs" ref=${board} onKeyDown=${onKeyDown}>
      ${!match.result && html`<${Season} table=${table} /><${FluWarning} table=${table} />`}
      <div class="homestead">
        ${match.you !== null && farm(state.farms[match.you])}
        ${!match.result && html`<${Shop} table=${table} />`}
      </div>
      <div class="rivals">${rivalsOf(match, state.farms).map(farm)}</div>
      <${Dock} offers=${offers} table=${table} />
    </div>
  `;
}

function Dock({ offers, table }) {
  const end = table.moves.find(({ verb }) => verb === "endTurn");
  if (!end) return null;
  const button = (move, look) => html`<${Move} key=${move.code} class=${look} move=${move} table=${table} />`;
  return html`
    <div class="dock prompt">
      ${!offers.length && html`<p>${advice(table)}</p>`}
      ${offers.map((move) => button(move, "button primary offer"))}
      ${button(end, classes({ button: true, primary: table.moves.length === 1 }))}
    </div>
  `;
}

function advice({ match, state, moves, piece }) {
  const { choice, actionsLeft } = state.farms[match.you];
  const action = piece(choice ?? "BUY").name;
  const left = say(`${action}: ${actionsLeft} left. `, `${action}：還剩 ${actionsLeft} 次。`);
  if (moves.some(({ item }) => item)) return left + say("Tap the shop.", "請點商店。");
  if (!moves.some(({ pig }) => pig)) return say("Nothing more to do.", "沒有其他事可以做了。");
  return (actionsLeft ? left : "") + say("Tap a pig that lights up.", "請點亮起來的豬。");
}
