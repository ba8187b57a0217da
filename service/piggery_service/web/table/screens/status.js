// The bar above the board: whose turn it is or what is happening, the clock, and the hint.
import { listed, say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art, classes } from "../parts/art.js";
import { Avatar, nameOf } from "../parts/seat.js";

export function Status({ table, onSkip, onHint }) {
  const { match, moves, event } = table;
  const others = listed(match.toMove.map((seat) => nameOf(match, seat)));
  const whose = moves.length ? say("Your turn", "輪到你了") : say(`Waiting for ${others}`, `等待 ${others}`);
  return html`
    <div class=${classes({ status: true, yours: moves.length })}>
      <p role="status">${!event && whose}</p>
      ${event && html`<${Telling} match=${match} event=${event} onSkip=${onSkip} />`}
      ${match.you === null && html`<small>${say("Watching", "觀戰中")}</small>`}
      ${match.deadline && !event && html`<${Clock} key=${match.deadline} deadline=${match.deadline} />`}
      ${moves.length > 0 && html`<${Hint} table=${table} onHint=${onHint} />`}
    </div>
  `;
}

const Telling = ({ match, event: { seat, text }, onSkip }) => html`
  <p>${seat !== null && html`<${Avatar} match=${match} seat=${seat} />`}${text}</p>
  <button class="button" onClick=${onSkip}>${say("Skip", "略過")}</button>
`;

/** The first tap asks for a hint, and the next one plays it. */
function Hint({ table: { hint, play }, onHint }) {
  function onClick({ detail: clicksInARow }) {
    if (!hint) onHint();
    else if (clicksInARow < 2) play(hint.code);
  }
  return html`
    <button class=${classes({ button: true, hinted: hint })} aria-live="polite" onClick=${onClick}>
      ${hint?.label ?? say("Hint", "提示")}
    </button>
  `;
}

function Clock({ deadline }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(ticking);
  }, []);
  const left = Math.max(0, Math.floor((Date.parse(deadline) - now) / 1000));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60)];
  return html`
    <span role="timer" class=${classes({ clock: true, short: left < 10 })}>
      <${Art} name="clock" />
      ${hours ? say(`${hours} h`, `${hours} 小時`) : `${minutes}:${String(left % 60).padStart(2, "0")}`}
    </span>
  `;
}
