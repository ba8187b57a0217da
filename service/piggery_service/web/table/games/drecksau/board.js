// Drecksau: tap a card, then one of the pigs that light up.
import { say } from "../../language.js";
import { html, useLayoutEffect, useRef, useState } from "../../libraries.js";
import { classes } from "../../parts/art.js";
import { Scene } from "../../parts/scene.js";
import { rivalsOf } from "../../parts/seat.js";
import { focusOn } from "../../playing/focus.js";
import { aimed, countingFromOne, detailsOf } from "./commands.js";
import { Dock } from "./dock.js";
import { Yard } from "./yard.js";

export { aimOf } from "./commands.js";

export const cover = "dirty";
export const pitch = say("Get your pigs filthy first. 10 minutes.", "搶先把小豬全弄髒。約十分鐘。");
export const picturedKinds = ["CARD"];
export const optionChoices = { handSize: [3, 4] };
export const partOfResigning = ["CARD_DISCARDED"];

const PAUSES = { CARD_PLAYED: 1200, CARD_DISCARDED: 900, HAND_EXCHANGED: 1600 };
export const pause = ({ type }, own) => (PAUSES[type] ?? 0) / (own ? 2 : 1);

export const reword = (text, { command, drecksau, aim }) =>
  countingFromOne(text, command ? detailsOf(command)[1].pig : (aim ?? drecksau?.cardPlayed)?.pig);

export function Board({ table: given }) {
  const table = { ...given, moves: given.moves.map((move) => aimed(move, given.match.you)) };
  const { match, state, moves, event } = table;

  // `held` is the place in the hand of the card that was tapped, and `offers` what that card can do.
  // `tried` is a pig that was tapped although the card can't go there.
  const [picked, setPicked] = useState(null);
  const { held = null, tried } = moves.length && picked?.turn === match.turn ? picked : {};
  const offers = moves.filter(({ card }) => card === state.hand[held]);
  const pick = (place) => setPicked(place === held ? null : { held: place, turn: match.turn });
  const onTry = held !== null && ((target) => setPicked({ ...picked, tried: target }));

  const board = useRef();
  useLayoutEffect(() => focusOn(board.current.querySelector("[data-code]")), [held]);
  const onKeyDown = ({ key }) => key === "Escape" && setPicked(null);

  const raining = event?.drecksau?.cardPlayed?.card === "RAIN";
  const yard = (one) => html`<${Yard} key=${one.seat} yard=${one} ...${{ offers, onTry, table }} />`;
  const layout = classes({ raining, crowded: state.yards.length > 2, watched: match.you === null });
  return html`
    <div class="game drecksau" ref=${board} onKeyDown=${onKeyDown}>
      <${Scene}>
        <div class="meadow ${layout}" style=${{ "--yards": state.yards.length }}>
          ${rivalsOf(match, state.yards).map(yard)}
          ${match.you !== null && yard(state.yards[match.you])}
        </div>
      <//>
      ${!match.result && html`<${Dock} ...${{ table, held, tried, offers, pick }} />`}
    </div>
  `;
}
