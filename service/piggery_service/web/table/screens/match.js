// One match, from the waiting room to the result.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { HomeLink, Page, Poster } from "../parts/page.js";
import { nameOf } from "../parts/seat.js";
import { useKeptFocus } from "../playing/focus.js";
import { useStory } from "../playing/story.js";
import { useTurn } from "../playing/turn.js";
import { Log } from "./log.js";
import { Result } from "./result.js";
import { Rules } from "./rules.js";
import { Resign, Status } from "./status.js";
import { WaitingRoom } from "./waiting-room.js";

export function Match({ id, games }) {
  // Where one device is passed around, this is the seat of whoever holds it.
  const [holder, setHolder] = useState(null);
  const { match, log, event, gone, skip } = useStory(id, holder, games);
  const turn = useTurn(id, match);
  const focus = useKeptFocus();
  if (gone || match?.status === "CANCELLED") return html`<${Gone} />`;
  if (!match) return html`<${Page} />`;

  const game = games.find((one) => one.id === match.game);
  const moves = event ? [] : match.legalCommands;
  const table = { ...turn, game, match, state: match.state?.[game.key], moves, log, event, skip };
  const next = event ? null : nextHolder(match, holder);
  const playing = match.status !== "WAITING" && next === null;
  const yours = moves.length > 0 ? say("Your turn · ", "輪到你 · ") : "";
  const tools = html`<${Rules} game=${game} />${playing && html`<${Resign} match=${match} />`}`;

  return html`<${Page} class=${playing ? "match" : ""} title=${yours + game.name} tools=${tools}>
    <h1 class="unseen">${game.name}</h1>
    ${playing && !match.result && html`<${Status} table=${table} />`}
    <div class="board" aria-busy=${turn.busy} data-version=${match.version} ...${focus}>
      ${match.status === "WAITING" && html`<${WaitingRoom} match=${match} game=${game} />`}
      ${next !== null && html`<${Curtain} name=${nameOf(match, next)} onLift=${() => setHolder(next)} />`}
      ${match.result && html`<${Result} match=${match} />`}
      ${playing && html`<${lookOf(game.id).Board} table=${table} />`}
    </div>
    ${playing && html`<${Log} log=${log} />`}
  <//>`;
}

/** The seat to which the device must be passed before anything more is shown; null if none. */
function nextHolder(match, holder) {
  const people = match.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
  if (!match.hotSeat || match.status !== "PLAYING" || people.length < 2) return null;
  const due = match.toMove.filter((seat) => people.includes(seat));
  const next = due.includes(holder) ? holder : (due[0] ?? holder ?? match.you);
  return next === holder && match.you === holder ? null : next;
}

const Curtain = ({ name, onLift }) => html`
  <${Poster} art="device" title=${say(`Pass the device to ${name}`, `請把裝置交給 ${name}`)}>
    <p>${say("Everybody else: no peeking.", "其他人不可以偷看喔。")}</p>
    <button class="button primary big" onClick=${onLift}>${say(`I am ${name}`, `我是 ${name}`)}</button>
  <//>
`;

const Gone = () => html`<${Page}>
  <h1 class="unseen">piggery</h1>
  <${Poster} art="clean" title=${say("There is no match here", "這裡沒有對局")}>
    <p>${say("It was cancelled, has expired, or is private.", "對局已取消、已過期，或是不公開。")}</p>
    <${HomeLink} />
  <//>
<//>`;
