// The bar above the board: whose turn it is or what is happening, the clock, and the hint.
import { resign } from "../api/matches.js";
import { listed, say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art, classes } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";
import { Move } from "../parts/move.js";
import { complain } from "../parts/notices.js";
import { nameOf } from "../parts/seat.js";

export function Status({ table }) {
  const { match, moves, event, hint } = table;
  const others = listed(match.toMove.map((seat) => nameOf(match, seat)));
  const whose = moves.length ? say("Your turn", "輪到你了") : say(`Waiting for ${others}`, `等待 ${others}`);
  return html`<div class=${classes({ status: true, yours: moves.length })}>
    <p role="status">${!event && whose}</p>
    ${event && html`<p class="telling">${event.text}</p>`}
    ${match.you === null && html`<small>${say("Watching", "觀戰中")}</small>`}
    ${match.deadline && !event && html`<${Clock} key=${match.deadline} deadline=${match.deadline} />`}
    ${event && html`<button class="button" onClick=${table.skip}>${say("Skip", "略過")}</button>`}
    <span aria-live="polite">
      ${moves.length > 0 &&
      (hint
        ? html`<${Move} move=${hint} table=${table} />`
        : html`<button class="button" onClick=${table.askForHint}>${say("Hint", "提示")}</button>`)}
    </span>
  </div>`;
}

function Clock({ deadline }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(ticking);
  }, []);
  const left = Math.max(0, Math.floor((Date.parse(deadline) - now) / 1000));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60)];
  return html`<span role="timer" class=${classes({ clock: true, short: left < 10 })}>
    <${Art} name="clock" />
    ${hours ? say(`${hours} h`, `${hours} 小時`) : `${minutes}:${String(left % 60).padStart(2, "0")}`}
  </span>`;
}

export function Resign({ match }) {
  if (match.result || match.you === null || match.seats[match.you].resigned) return null;
  return html`<${DialogButton} label=${say("Resign", "認輸")} title=${say("Leave this game?", "要退出這一局嗎？")}>
    <p>${say("You can go on watching, but you can't come back in.", "退出後可以繼續觀戰，但不能再加入。")}</p>
    <div class="row">
      <button class="button">${say("Keep playing", "繼續玩")}</button>
      <button class="button primary" onClick=${() => resign(match.id, match.you).catch(complain)}>
        ${say("Yes, resign", "確定認輸")}
      </button>
    </div>
  <//>`;
}
