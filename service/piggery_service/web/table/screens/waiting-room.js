// A match that still has free seats.
import { addBot, joinPublic, leaveMatch } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useRef, useState } from "../libraries.js";
import { Poster } from "../parts/page.js";
import { LEVELS, Seat, isTaken } from "../parts/seat.js";
import { TaskButton } from "../parts/task.js";

export function WaitingRoom({ match, game }) {
  const title = say(`${game.name}: waiting for players`, `${game.name}：等待玩家加入`);
  const chair = (one) =>
    isTaken(one)
      ? html`<li><${Seat} match=${match} seat=${one.seat} /></li>`
      : html`<li class="free">${say("Free seat", "空位")}</li>`;
  return html`
    <${Poster} art=${lookOf(game.id).cover} title=${title}>
      ${match.inviteCode && html`<${Invite} code=${match.inviteCode} />`}
      <ul class="seats" aria-live="polite">${match.seats.map(chair)}</ul>
      <${match.you === null ? ForSpectators : ForPlayers} id=${match.id} />
    <//>
  `;
}

function ForPlayers({ id }) {
  const bot = ([level, name]) => html`<${TaskButton} task=${() => addBot(id, level)}>${name}<//>`;
  const leave = () => leaveMatch(id).then(() => location.replace("#/"));
  return html`
    <fieldset class="row">
      <legend>${say("Add a bot", "加入電腦玩家")}</legend>
      ${Object.entries(LEVELS).map(bot)}
    </fieldset>
    <${TaskButton} class="quiet" task=${leave}>${say("Leave", "離開")}<//>
  `;
}

function ForSpectators({ id }) {
  async function sitDown() {
    await playAs(playerName());
    await joinPublic(id);
    location.reload(); // The socket was opened as a spectator's, perhaps with no token.
  }
  return html`<${TaskButton} class="button primary" task=${sitDown}>${say("Sit down", "入座")}<//>`;
}

function Invite({ code }) {
  const link = `${location.origin}/#/join/${code}`;
  const field = useRef();
  const [copied, setCopied] = useState(false);
  async function copy() {
    field.current.select();
    // On plain HTTP there is no clipboard API.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    setCopied(true);
  }
  return html`
    <p>${say("Invite code", "邀請碼")} <b class="invite-code">${code.slice(0, 4)}-${code.slice(4)}</b></p>
    <div class="row">
      <input ref=${field} readonly aria-label=${say("Invite link", "邀請連結")} value=${link} />
      <${TaskButton} class="button primary" task=${copy}>
        ${copied ? say("Copied", "已複製") : say("Copy link", "複製連結")}
      <//>
    </div>
  `;
}
