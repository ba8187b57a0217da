// Happy Pigs: pick an action on the season card, then tap pigs and the shop.
import { say } from "../../language.js";
import { html, useLayoutEffect, useRef, useState } from "../../libraries.js";
import { Scene } from "../../parts/scene.js";
import { rivalsOf } from "../../parts/seat.js";
import { focusOn } from "../../playing/focus.js";
import { Dock } from "./dock.js";
import { Farm } from "./farm.js";
import { Reminder, Season } from "./season.js";
import { Shop } from "./shop.js";
import { Warnings } from "./year.js";

export { chart } from "./chart.js";
export { scoring, withVariants } from "./rules.js";

export const cover = "large";
export const pitch = say("Breed, feed and sell for a year. 45 minutes.", "養豬一年比財富。約四十五分鐘。");
export const picturedKinds = ["ACTION", "PIG", "TOOL", "PEN"];
export const listedKinds = { EVENT: say("Events", "事件") };

// News is shown to everybody, and a deed to all but its doer.
const NEWS = { GIFT_RECEIVED: 1300, FLU_STRUCK: 1600, HERD_SOLD: 900 };
const DEEDS = ["ITEM_BOUGHT", "PIG_FED", "PIG_BORN", "PIG_SOLD", "PIG_VACCINATED", "TURN_ENDED"];
export const pause = ({ type }, own) => NEWS[type] ?? (DEEDS.includes(type) && !own ? 550 : 0);
export const isMove = ({ type }) => !(type in NEWS);

/** A legal command with its arguments laid beside its code: `action`, `item` or `pig`. */
function opened(move) {
  const [verb, details] = Object.entries(move.command.happyPigs).find(([, value]) => value);
  return { ...move, verb, ...details };
}

/** The same `action`, `item` or `pig` for a code. */
export function aimOf(code) {
  const [verb, what] = code.split(" ");
  if (verb === "CHOOSE") return { action: what };
  return verb === "BUY" ? { item: what } : { pig: Number(what) };
}

/** The part of the table that the player needs for these moves. */
function placeOf(moves) {
  if (moves.some(({ action }) => action)) return ".season";
  if (moves.some(({ item }) => item)) return ".shop";
  return moves.some(({ pig }) => pig) ? ".farm.own" : null;
}

export function Board({ table: given }) {
  const table = { ...given, moves: given.moves.map(opened) };
  const { match, state, moves } = table;
  const acting = moves.some(({ verb }) => verb === "endTurn");

  // `held` is the `pig` that was tapped, or an `item` that was tapped although it can't be bought.
  const [picked, setPicked] = useState(null);
  const held = acting && picked?.turn === match.turn ? stillHeld(picked, table) : {};
  const pick =
    acting &&
    ((thing) =>
      setPicked(
        thing.pig && thing.pig === held.pig ? null : { ...thing, turn: match.turn, version: match.version },
      ));

  const board = useRef();
  const place = placeOf(moves);
  useLayoutEffect(() => {
    // A farm can be taller than the screen, and then its first pig that lights up matters most.
    for (const selector of place ? [place, `${place} .lit`] : []) {
      board.current.querySelector(selector).scrollIntoView({ block: "nearest" });
    }
    // A new pen can push the shop out of sight.
  }, [match.turn, place, state.farms[match.you]?.pens]);
  useLayoutEffect(() => focusOn(board.current.querySelector(".offer")), [held.pig]);
  const onKeyDown = ({ key }) => key === "Escape" && setPicked(null);

  const farm = (one) => html`<${Farm} key=${one.seat} farm=${one} ...${{ table, held, pick }} />`;
  const seated = match.you !== null && !match.seats[match.you].resigned;
  return html`
    <div class="game happy-pigs" ref=${board} onKeyDown=${onKeyDown}>
      <div class="stage">
        ${!match.result && html`<${Warnings} table=${table} />`}
        ${acting && html`<${Reminder} table=${table} />`}
        <${Scene}>
          ${!match.result && html`<${Season} table=${table} />`}
          <div class="homestead">
            ${match.you !== null && farm(state.farms[match.you])}
            ${!match.result && html`<${Shop} table=${table} pick=${pick} />`}
          </div>
          <div class="rivals">${rivalsOf(match, state.farms).map(farm)}</div>
        <//>
      </div>
      ${seated && !match.result && table.play && html`<${Dock} held=${held} table=${table} />`}
    </div>
  `;
}

/** After a move, a pig stays picked only if something more can be done with it. */
function stillHeld(picked, { match, moves }) {
  const stays = picked.version === match.version || moves.some(({ pig }) => pig && pig === picked.pig);
  return stays ? picked : {};
}
