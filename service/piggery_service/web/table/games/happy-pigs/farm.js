// One farmer's money, tools and pens. The service says where each tile lies.
import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { isBetter } from "../../parts/move.js";
import { Seat } from "../../parts/seat.js";

const TOOLS = { VACCINE: "vaccines", SUPPLEMENT: "supplements", CHARM: "charms" };

export function Farm({ farm, table, held, pick }) {
  const { match, event } = table;
  const { seat, pigs } = farm;
  const active = event ? event.seat === seat : match.toMove.includes(seat);
  const scene = event && active ? sceneOf(event) : { pigs: [] };
  const struck = (pig) => scene.pigs.includes(pig.number);
  const falling =
    scene.art && html`<${Art} key="${event.version}.${event.index}" name=${scene.art} class="falling" />`;
  const own = seat === match.you;
  const tile = (pig) =>
    html`<${Tile} key=${pig.number} pick=${own && pick} ...${{ pig, table, held }}>${struck(pig) && falling}<//>`;
  const pen = (_, n) => html`<div class="pen">${pigs.filter((pig) => pig.pen === n).map(tile)}</div>`;
  return html`
    <section class="farm panel ${classes({ own, active })}">
      <h2><${Seat} match=${match} seat=${seat} /><${Doing} farm=${farm} table=${table} /></h2>
      <${Goods} farm=${farm} table=${table} />
      <div class="pens">${Array.from({ length: farm.pens }, pen)}</div>
      ${!pigs.some(struck) && falling}
    </section>
  `;
}

/** The picture for an event, and the pigs that it falls on. With none, it falls on the whole farm. */
function sceneOf(event) {
  const { itemBought, giftReceived, pigFed, pigBorn, pigSold, pigVaccinated, fluStruck } =
    event.happyPigs ?? {};
  if (pigFed) return { art: "feed", pigs: [pigFed.pig] };
  if (pigBorn) return { art: "mate", pigs: [pigBorn.parent] };
  if (pigSold) return { art: "sell", pigs: [pigSold.pig] };
  if (pigVaccinated) return { art: "vaccine", pigs: [pigVaccinated.pig] };
  if (fluStruck) return { art: "flu", pigs: fluStruck.pigs };
  if (!event.happyPigs || event.type === "TURN_ENDED") return { pigs: [] };
  return { art: (itemBought ?? giftReceived)?.item ?? "coin", pigs: [] };
}

function Doing({ farm: { choice, hasChosen, actionsLeft }, table }) {
  if (table.match.result) return null;
  if (!choice) return hasChosen && html`<span class="doing">${say("has picked", "已選好")}</span>`;
  const left = actionsLeft > 0 && say(` · ${actionsLeft} left`, `・剩 ${actionsLeft} 次`);
  return html`<span class="doing"><${Art} name=${choice} />${table.piece(choice).name}${left}</span>`;
}

function Goods({ farm, table: { match, state, piece } }) {
  const count = (art, name, amount) => html`
    <span class=${classes({ count: true, none: !amount })} title=${name}>
      <${Art} name=${art} /><span class="unseen">${name}</span> ${amount}
    </span>
  `;
  const first = farm.seat === state.startSeat && !match.result;
  return html`
    <p class="goods">
      ${count("coin", say("Coins", "金錢"), farm.money)}
      ${Object.entries(TOOLS).map(([tool, field]) => count(tool, piece(tool).name, farm[field]))}
      ${first && html`<small>${say("goes first", "起始玩家")}</small>`}
    </p>
  `;
}

function Tile({ pig, table, held, pick, children }) {
  const { number, size, vaccinated, x, y, width, height } = pig;
  const moves = table.moves.filter((move) => move.pig === number);
  const hinted = moves.some(({ code }) => code === table.hint?.code);
  const better = isBetter(table, { pig: number });
  const health = vaccinated ? say("vaccinated", "已打疫苗") : say("not vaccinated", "未打疫苗");
  return html`
    <button
      class="tile ${size} ${classes({ lit: moves.length, hinted, better, struck: children })}"
      style=${{ "--x": x, "--y": y, "--width": width, "--height": height }}
      data-pig=${number}
      aria-label="${table.piece(size).name} ${number}, ${health}"
      aria-pressed=${pick ? number === held.pig : undefined}
      disabled=${!pick}
      onClick=${() => pick({ pig: number })}
    >
      <${Art} key=${size} name=${size} class="pig" />
      <small>${number}</small>
      ${vaccinated && html`<${Art} name="vaccine" class="badge" />`}
      ${children}
    </button>
  `;
}
