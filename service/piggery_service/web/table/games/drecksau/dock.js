// The hand between the two piles, and below it the moves that aim at no pig.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { Move } from "../../parts/move.js";

export function Dock({ table, held, offers, pick }) {
  const { hand, drawPileSize, discardPile } = table.state;
  const card = (code, place) =>
    html`<${Card} code=${code} table=${table} held=${place === held} onClick=${() => pick(place)} />`;
  return html`
    <div class="dock">
      <div class="cards">
        <${Pile} name=${say("Draw pile", "抽牌堆")} size=${drawPileSize} top="pig" class="back" />
        <div class="hand" role="group" aria-label=${say("Your hand", "你的手牌")}>${hand?.map(card)}</div>
        <${Pile} name=${say("Discards", "棄牌堆")} size=${discardPile.length} top=${discardPile.at(-1)} />
      </div>
      ${hand && html`<${Prompt} card=${hand[held]} offers=${offers} table=${table} />`}
    </div>
  `;
}

function Card({ code, table, held, onClick }) {
  const moves = table.moves.filter(({ card }) => card === code);
  const idle = moves.length > 0 && moves.every(({ verb }) => verb === "discard");
  const hinted = moves.some((move) => move.code === table.hint?.code);
  const look = `card ${code} ${classes({ idle, hinted })}`;
  return html`
    <button class=${look} disabled=${!moves.length} aria-pressed=${held} onClick=${onClick}>
      <${Art} name=${code} />
      <b>${table.piece(code).name}</b>
      ${idle && html`<span class="unseen">${say(", no target", "，沒有目標")}</span>`}
    </button>
  `;
}

const Pile = ({ name, size, top, class: look = top ?? "empty" }) => html`
  <div class="pile">
    <div class="card ${look}">${top && html`<${Art} name=${top} />`}</div>
    <small>${name} <b>${size}</b></small>
  </div>
`;

function Prompt({ card, offers, table }) {
  const { moves, piece } = table;
  const howTo =
    moves.length > 0 && say("Tap a card, then a pig that lights up.", "先點一張牌，再點亮起來的小豬。");
  const aimless = offers.filter(({ pig }) => pig === undefined);
  const exchange = moves.filter(({ verb }) => verb === "exchange");
  function button(move) {
    const look = classes({ button: true, primary: move.verb !== "discard" });
    return html`<${Move} key=${move.code} class=${look} move=${move} table=${table} />`;
  }
  return html`
    <div class="prompt">
      <p>${card ? piece(card).text : howTo}</p>
      ${(card ? aimless : exchange).map(button)}
    </div>
  `;
}
