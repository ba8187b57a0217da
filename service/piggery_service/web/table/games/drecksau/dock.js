// The hand between the two piles, and below it advice and the moves that aim at no pig.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { DialogButton } from "../../parts/dialog.js";
import { isBetter, Move } from "../../parts/move.js";
import { nameOf } from "../../parts/seat.js";
import { firstOfEach, useReasons } from "../../playing/reasons.js";
import { commandsFor, countingFromOne } from "./commands.js";

const HOW_TO = say("Tap a card, then a pig that lights up.", "先點一張牌，再點亮起來的小豬。");
const DEAD_HAND = say(
  "None of your cards has a target. Exchange them all, or discard one.",
  "你的牌都沒有目標。可以整手換掉，或棄掉一張。",
);
const NO_TARGET = say("No target. ", "沒有目標。");
const FACES = { discard: say("Discard", "棄牌"), exchange: say("Exchange", "整手換掉") };

export function Dock({ table, held, tried, offers, pick }) {
  const { hand, drawPileSize } = table.state;
  const card = (code, place) =>
    html`<${Card} code=${code} table=${table} held=${place === held} onClick=${() => pick(place)} />`;
  return html`
    <div class="dock">
      <div class="cards">
        <div class="pile"><${Pile} name=${say("Draw pile", "抽牌堆")} size=${drawPileSize} top="pig" class="back" /></div>
        ${hand && html`<div class="hand" role="group" aria-label=${say("Your hand", "你的手牌")}>${hand.map(card)}</div>`}
        <${Discards} table=${table} />
      </div>
      ${hand && table.play && html`<${Prompt} card=${hand[held]} ...${{ tried, offers, table }} />`}
    </div>
  `;
}

const onlyDiscards = (moves) => moves.length > 0 && moves.every(({ verb }) => verb === "discard");

function Card({ code, table, held, onClick }) {
  const moves = table.moves.filter(({ card }) => card === code);
  const idle = onlyDiscards(moves);
  const hinted = moves.some((move) => move.code === table.hint?.code);
  const better = isBetter(table, { card: code }) || isBetter(table, { wholeHand: true });
  const look = `card ${code} ${classes({ idle, hinted, better })}`;
  return html`
    <button class=${look} disabled=${!moves.length} aria-pressed=${held} onClick=${onClick}>
      <${Art} name=${code} />
      <b>${table.piece(code).name}</b>
      ${idle && html`<span class="unseen">${say(", no target", "，沒有目標")}</span>`}
    </button>
  `;
}

const Pile = ({ name, size, top, class: look = top ?? "empty" }) => html`
  <span class="card ${look}">${top && html`<${Art} name=${top} />`}</span>
  <small>${name} <b>${size}</b></small>
`;

function Discards({ table: { state, piece } }) {
  const pile = state.discardPile;
  const name = say("Discards", "棄牌堆");
  const face = html`<${Pile} name=${name} size=${pile.length} top=${pile.at(-1)} />`;
  const card = (code) =>
    html`<li class="card ${code}"><${Art} name=${code} /><b>${piece(code).name}</b></li>`;
  return html`
    <${DialogButton} class="pile" label=${face} title=${name}>
      <p class="faint">${pile.length ? say("The newest comes first.", "最新的排在最前面。") : say("None yet.", "還沒有棄牌。")}</p>
      <ul class="discards">${pile.map(card).reverse()}</ul>
    <//>
  `;
}

function Prompt({ card, tried, offers, table }) {
  const { moves, piece } = table;
  const exchange = moves.filter(({ verb }) => verb === "exchange");
  const whyNot = useWhyNot(card, tried, offers, table);
  const advice = card ? whyNot || piece(card).text : exchange.length ? DEAD_HAND : moves.length > 0 && HOW_TO;
  const aimless = card ? offers.filter(({ pig }) => pig === undefined) : exchange;
  const button = (move) => html`
    <${Move}
      key=${move.code}
      class=${classes({ button: true, primary: move.verb !== "discard" })}
      aria-label=${move.label}
      ...${{ move, table }}
    >
      ${FACES[move.verb] ?? move.label}
    <//>
  `;
  return html`<div class="prompt"><p aria-live="polite">${advice}</p>${aimless.map(button)}</div>`;
}

/** Why the held card can't go on the pig that was tried, or else why it can't go on any. */
function useWhyNot(card, tried, offers, table) {
  const { match, state } = table;
  const all = commandsFor(card, state, match.you);
  const atTried = all.filter(({ seat, pig }) => seat === tried?.seat && pig === tried.pig);
  const stuck = onlyDiscards(offers) && !atTried.length;
  const atRivals = all.filter(({ seat }) => seat !== match.you);
  // Pigs that look alike meet the same refusal.
  const samples = firstOfEach(atRivals.length ? atRivals : all, ({ looks }) => JSON.stringify(looks));
  const reasons = useReasons(table, stuck ? samples : atTried);
  function sentence({ seat, pig, detail }) {
    const owner = seat === match.you || tried ? "" : nameOf(match, seat) + say(": ", "：");
    return owner + countingFromOne(detail, pig);
  }
  return (stuck ? NO_TARGET : "") + reasons.slice(0, 2).map(sentence).join(say(" ", ""));
}
