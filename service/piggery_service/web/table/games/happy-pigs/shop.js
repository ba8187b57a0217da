import { say } from "../../language.js";
import { html } from "../../libraries.js";
import { Art, classes } from "../../parts/art.js";
import { isBetter, Move } from "../../parts/move.js";

export const Shop = ({ table, pick }) => html`
  <section class="shop panel">
    <h2>
      ${say("Shop", "商店")}
      ${table.state.card?.event === "CLEARANCE" && html`<span class="bargain">${say("Two for one", "買一送一")}</span>`}
      <${Purse} farm=${table.state.farms[table.match.you]} />
    </h2>
    <div class="shelves">
      ${table.state.shop.map((shelf) => html`<${Shelf} ...${shelf} table=${table} pick=${pick} />`)}
    </div>
  </section>
`;

/** On a phone, the farm and its coins are out of sight while the shop is in use. */
const Purse = ({ farm }) =>
  farm &&
  html`<span class="count"><small>${say("You have", "你有")}</small> <${Art} name="coin" />${farm.money}</span>`;

function Shelf({ item, stock, buyPrice, sellPrice, table, pick }) {
  const { name, text } = table.piece(item);
  // A pen's price depends on who buys it.
  const price = buyPrice ?? table.state.farms[table.match.you]?.nextPenPrice;
  const move = table.moves.find((one) => one.item === item);
  const look = classes({ shelf: true, better: isBetter(table, { item }) });
  const sellsForOther = sellPrice !== null && sellPrice !== price;
  return html`
    <${Move} class=${look} move=${move} table=${table} title=${text} onWhyNot=${pick && (() => pick({ item }))}>
      <${Art} name=${item} />
      <span>${name}</span>
      <b class="count">
        <${Art} name="coin" />${price ?? "–"}<span class="unseen">${say(" coins,", " 元，")}</span>
      </b>
      ${sellsForOther && html`<small>${say(`sells for ${sellPrice}`, `售價 ${sellPrice}`)}</small>`}
      <small>${say(`${stock} left`, `剩 ${stock}`)}</small>
    <//>
  `;
}
