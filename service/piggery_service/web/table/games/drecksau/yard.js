// One player's pigs, each in a stall that lights up when the held card can be played on it.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, Layer, classes } from "../../parts/art.js";
import { isBetter, Move } from "../../parts/move.js";
import { Seat } from "../../parts/seat.js";

export function Yard({ yard: { seat, pigs }, offers, onTry, table }) {
  const { match, event } = table;
  const active = event ? event.seat === seat : match.toMove.includes(seat);
  const score = html`
    <span class="count">
      <${Art} name="mud" />${pigs.filter(({ dirty }) => dirty).length}/${pigs.length}
      <span class="unseen">${say(" dirty", " 變髒")}</span>
    </span>
  `;
  function stall(pig, number) {
    const move = offers.find((offer) => offer.seat === seat && offer.pig === number);
    return html`<${Stall} ...${{ pig, seat, number, move, onTry, table }} />`;
  }
  return html`
    <section class=${classes({ yard: true, own: seat === match.you, active })}>
      <h2><${Seat} match=${match} seat=${seat} />${pigs.length > 0 && score}</h2>
      <div class="stalls" style=${{ "--pigs": pigs.length }}>${pigs.map(stall)}</div>
    </section>
  `;
}

function Stall({ pig, seat, number, move, onTry, table }) {
  const played = table.event?.drecksau?.cardPlayed;
  const hit = played ? [{ seat: played.targetSeat, pig: played.pig }, ...played.washed] : [];
  const struck = hit.some((one) => one.seat === seat && one.pig === number);
  const looks = describe(pig, number, table);
  const label = move ? `${move.label} (${looks})` : looks;
  const better = isBetter(table, { seat, pig: number });
  const onWhyNot = onTry && (() => onTry({ seat, pig: number }));
  return html`
    <${Move} class=${classes({ stall: true, struck, better })} aria-label=${label} ...${{ move, table, onWhyNot }}>
      <${Picture} ...${pig} />
      <small>${number + 1}</small>
      ${struck && html`<${Art} key=${table.event.version} name=${played.card} class="falling" />`}
    <//>
  `;
}

/** The picture in words. */
function describe(pig, number, { piece }) {
  const cards = ["BARN", "ROD", "LOCK"].filter((card) => pig[card.toLowerCase()]);
  return [
    say(`Pig ${number + 1}`, `${number + 1} 號小豬`),
    pig.dirty ? say("dirty", "髒") : say("clean", "乾淨"),
    ...cards.map((card) => piece(card).name),
  ].join(", ");
}

const INDOORS = { x: 15, y: 46, width: 70, height: 70 };
const OUTDOORS = { x: 6, y: 31, width: 88, height: 88 };

const Picture = ({ dirty, barn, rod, lock }) => html`
  <svg class="art" viewBox="0 0 100 122" aria-hidden="true">
    ${rod && html`<${Layer} name="rod" x="58" y="-3" width="42" height="42" stroke-width="5" />`}
    ${barn && html`<${Layer} name="barn" y="20" width="100" height="100" />`}
    <${Layer} key=${dirty} name=${dirty ? "dirty" : "clean"} ...${barn ? INDOORS : OUTDOORS} />
    ${lock && html`<${Layer} name="gate" y="22" width="100" height="100" />`}
  </svg>
`;
