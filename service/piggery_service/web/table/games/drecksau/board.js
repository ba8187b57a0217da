// Drecksau: tap a card, then one of the pigs that light up.
import { say } from "../../language.js";
import { html, useLayoutEffect, useRef, useState } from "../../libraries.js";
import { classes } from "../../parts/art.js";
import { rivalsOf } from "../../parts/seat.js";
import { focusOn } from "../../playing/focus.js";
import { Dock } from "./dock.js";
import { Yard } from "./yard.js";

export const cover = "dirty";
export const pitch = say("Get your pigs filthy first. 10 minutes.", "搶先把小豬全弄髒。約十分鐘。");
export const picturedKinds = ["CARD"];

export const fields = () => ({
  state: `drecksau { drawPileSize discardPile hand yards { seat pigs { dirty barn rod lock } } }`,
  command: `command { drecksau {
    mud { pig } barn { pig } rod { pig } lock { pig } lightning { targetSeat pig } farmer { targetSeat pig }
    rain discard { card } exchange
  } }`,
  event: `drecksau { cardPlayed { card targetSeat pig washed { seat pig } } }`,
});

const PAUSES = { CARD_PLAYED: 1200, CARD_DISCARDED: 900, HAND_EXCHANGED: 1600 };
export const pause = ({ type }, own) => (PAUSES[type] ?? 0) / (own ? 2 : 1);

/** A legal command with the card that it takes and the pig that it aims at, where it has them. */
function aimed(move, you) {
  const [verb, details] = Object.entries(move.command.drecksau).find(([, value]) => value);
  const { card = verb.toUpperCase(), targetSeat = you, pig } = details;
  return { ...move, verb, card, seat: targetSeat, pig };
}

export function Board({ table: given }) {
  const table = { ...given, moves: given.moves.map((move) => aimed(move, given.match.you)) };
  const { match, state, moves, event } = table;

  // `held` is the place in the hand of the card that was tapped, and `offers` what that card can do.
  const [picked, setPicked] = useState(null);
  const held = moves.length && picked?.turn === match.turn ? picked.place : null;
  const offers = moves.filter(({ card }) => card === state.hand[held]);
  const pick = (place) => setPicked(place === held ? null : { place, turn: match.turn });

  const board = useRef();
  useLayoutEffect(() => focusOn(board.current.querySelector("[data-code]")), [held]);
  const onKeyDown = ({ key }) => key === "Escape" && setPicked(null);

  const raining = event?.drecksau?.cardPlayed?.card === "RAIN";
  const yard = (one) => html`<${Yard} key=${one.seat} yard=${one} offers=${offers} table=${table} />`;
  return html`
    <div class="drecksau" ref=${board} onKeyDown=${onKeyDown}>
      <div class=${classes({ meadow: true, raining })}>
        <div class="rivals">${rivalsOf(match, state.yards).map(yard)}</div>
        ${match.you !== null && yard(state.yards[match.you])}
      </div>
      ${!match.result && html`<${Dock} ...${{ table, held, offers, pick }} />`}
    </div>
  `;
}
