import { addBot, joinPublic, leaveMatch } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useRef, useState } from "../libraries.js";
import { useTask } from "../parts/notices.js";
import { Poster } from "../parts/page.js";
import { LEVELS, Seat, isTaken } from "../parts/seat.js";

export function WaitingRoom({ match, game }) {
  const [start] = useTask();
  const button = (text, task, look = "button") => html`<button class=${look} onClick=${() => start(task)}>${text}</button>`;
  const leave = () => leaveMatch(match.id).then(() => (location.hash = "#/"));
  // The socket was opened as a spectator's, perhaps with no token.
  const sitDown = () => playAs(playerName()).then(() => joinPublic(match.id)).then(() => location.reload());

  return html`<${Poster} art=${lookOf(game.id).cover} title=${say(`${game.name}: waiting for players`, `${game.name}：等待玩家加入`)}>
    ${match.inviteCode && html`<${Invite} code=${match.inviteCode} />`}
    <ul class="seats" aria-live="polite">
      ${match.seats.map((one) =>
        isTaken(one)
          ? html`<li><${Seat} match=${match} seat=${one.seat} /></li>`
          : html`<li class="free">${say("Free seat", "空位")}</li>`,
      )}
    </ul>
    ${match.you === null
      ? button(say("Sit down", "入座"), sitDown, "button primary")
      : html`
          <fieldset class="row">
            <legend>${say("Add a bot", "加入電腦玩家")}</legend>
            ${Object.entries(LEVELS).map(([level, name]) => button(name, () => addBot(match.id, level)))}
          </fieldset>
          ${button(say("Leave", "離開"), leave, "quiet")}
        `}
  <//>`;
}

function Invite({ code }) {
  const link = useRef();
  const [copied, setCopied] = useState(false);
  async function copy() {
    link.current.select();
    // On plain HTTP there is no clipboard API.
    await (navigator.clipboard?.writeText(link.current.value) ?? document.execCommand("copy"));
    setCopied(true);
  }
  return html`
    <p>${say("Invite code", "邀請碼")} <b class="invite-code">${code.slice(0, 4)}-${code.slice(4)}</b></p>
    <div class="row">
      <input ref=${link} readonly aria-label=${say("Invite link", "邀請連結")} value="${location.origin}/#/join/${code}" />
      <button class="button primary" onClick=${copy}>${copied ? say("Copied", "已複製") : say("Copy link", "複製連結")}</button>
    </div>
  `;
}
