// Drecksau: tap a card, then one of the pigs that light up.
import { say } from "../language.js";
import { html, useLayoutEffect, useRef, useState } from "../libraries.js";
import { Art, Layer, classes } from "../parts/art.js";
import { Move } from "../parts/move.js";
import { Seat, rivalsOf } from "../parts/seat.js";

export const cover = "dirty";
export const pitch = say("Get your pigs filthy first. 10 minutes.", "搶先把小豬全弄髒。約 10 分鐘。");
export const picturedKinds = ["CARD"];

export const fields = () => ({
  state: `drecksau { drawPileSize discardPile hand yards { seat handSize pigs { dirty barn rod lock } } }`,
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
  return { ...move, verb, card: details.card ?? verb.toUpperCase(), seat: details.targetSeat ?? you, pig: details.pig };
}

const pieceOf = (table, card) => table.game.pieces.find(({ code }) => code === card);

export function Board({ table }) {
  const { match, state, event } = table;
  const board = useRef();
  const [picked, setPicked] = useState(null);
  const moves = table.moves.map((move) => aimed(move, match.you));
  const slot = moves.length && picked?.turn === match.turn ? picked.slot : null;
  const offers = moves.filter(({ card }) => card === state.hand[slot]);
  const pick = (one) => setPicked(one === slot ? null : { slot: one, turn: match.turn });
  useLayoutEffect(() => board.current.querySelector("[data-code]")?.focus(), [slot]);

  const yard = (one) => html`<${Yard} key=${one.seat} yard=${one} offers=${offers} table=${table} />`;
  return html`<div class="drecksau" ref=${board} onKeyDown=${({ key }) => key === "Escape" && pick(slot)}>
    <div class=${classes({ meadow: true, raining: event?.drecksau?.cardPlayed?.card === "RAIN" })}>
      <div class="rivals">${rivalsOf(match, state.yards).map(yard)}</div>
      ${match.you !== null && yard(state.yards[match.you])}
    </div>
    ${!match.result &&
    html`<div class="dock">
      <div class="cards">
        <${Pile} name=${say("Draw pile", "抽牌堆")} size=${state.drawPileSize} art="pig" class="back" />
        <div class="hand" role="group" aria-label=${say("Your hand", "你的手牌")}>
          ${state.hand?.map((card, one) => html`<${Card} ...${{ card, table, moves }} held=${one === slot} onClick=${() => pick(one)} />`)}
        </div>
        <${Pile} name=${say("Discards", "棄牌堆")} size=${state.discardPile.length} art=${state.discardPile.at(-1)} />
      </div>
      ${match.you !== null && html`<${Prompt} card=${state.hand[slot]} ...${{ table, moves, offers }} />`}
    </div>`}
  </div>`;
}

function Prompt({ card, table, moves, offers }) {
  const buttons = card ? offers.filter(({ pig }) => pig === undefined) : moves.filter(({ verb }) => verb === "exchange");
  const look = ({ verb }) => (verb === "discard" ? "button" : "button primary");
  return html`<div class="prompt">
    <p>${card ? pieceOf(table, card).text : moves.length > 0 && say("Tap a card, then a pig that lights up.", "先點一張牌，再點亮起來的小豬。")}</p>
    ${buttons.map((move) => html`<${Move} key=${move.code} class=${look(move)} move=${move} table=${table} />`)}
  </div>`;
}

function Card({ card, table, moves, held, onClick }) {
  const own = moves.filter((move) => move.card === card);
  const idle = own.length > 0 && own.every(({ verb }) => verb === "discard");
  const hinted = own.some(({ code }) => code === table.hint?.code);
  return html`<button class="card ${card} ${classes({ idle, hinted })}" disabled=${!own.length} aria-pressed=${held} onClick=${onClick}>
    <${Art} name=${card} />
    <b>${pieceOf(table, card).name}</b>
    ${idle && html`<span class="unseen">${say(", no target", "，沒有目標")}</span>`}
  </button>`;
}

const Pile = ({ name, size, art, class: look = art ?? "empty" }) => html`
  <div class="pile"><div class="card ${look}">${art && html`<${Art} name=${art} />`}</div><small>${name} <b>${size}</b></small></div>
`;

function Yard({ yard: { seat, pigs }, offers, table }) {
  const { match, event } = table;
  const active = event ? event.seat === seat : match.toMove.includes(seat);
  const dirty = `${pigs.filter((pig) => pig.dirty).length}/${pigs.length}`;
  const moveAt = (number) => offers.find((move) => move.seat === seat && move.pig === number);
  return html`<section class=${classes({ yard: true, own: seat === match.you, active })}>
    <h2>
      <${Seat} match=${match} seat=${seat} />
      ${pigs.length > 0 && html`<span class="count"><${Art} name="mud" />${dirty}<span class="unseen">${say(" dirty", " 變髒")}</span></span>`}
    </h2>
    <div class="stalls">
      ${pigs.map((pig, number) => html`<${Stall} ...${{ pig, seat, number, table }} move=${moveAt(number)} />`)}
    </div>
  </section>`;
}

function Stall({ pig, seat, number, move, table }) {
  const played = table.event?.drecksau?.cardPlayed;
  const here = (owner, one) => owner === seat && one === number;
  const struck = played && (here(played.targetSeat, played.pig) || played.washed.some((one) => here(one.seat, one.pig)));
  const extras = ["BARN", "ROD", "LOCK"].filter((card) => pig[card.toLowerCase()]).map((card) => pieceOf(table, card).name);
  const looks = [say(`Pig ${number}`, `${number} 號小豬`), pig.dirty ? say("dirty", "髒") : say("clean", "乾淨"), ...extras].join(", ");
  const place = pig.barn ? { x: 15, y: 46, width: 70, height: 70 } : { x: 6, y: 31, width: 88, height: 88 };
  return html`<${Move} class="stall ${struck ? "struck" : ""}" move=${move} table=${table} aria-label=${move ? `${move.label} (${looks})` : looks}>
    <svg class="art" viewBox="0 0 100 122" aria-hidden="true">
      ${pig.rod && html`<${Layer} name="rod" x="58" y="-3" width="42" height="42" stroke-width="5" />`}
      ${pig.barn && html`<${Layer} name="barn" y="20" width="100" height="100" />`}
      <${Layer} key=${pig.dirty} name=${pig.dirty ? "dirty" : "clean"} ...${place} />
      ${pig.lock && html`<${Layer} name="gate" y="22" width="100" height="100" />`}
    </svg>
    <small>${number}</small>
    ${struck && html`<${Art} key=${table.event.version} name=${played.card} class="falling" />`}
  <//>`;
}
