// A match that has not begun: who is there, who is invited, and what its host can do.
import * as lobby from "../api/lobby.js";
import { asPlayer, me } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { listed, say } from "../language.js";
import { html } from "../libraries.js";
import { DialogButton } from "../parts/dialog.js";
import { NameField } from "../parts/name-field.js";
import { Poster } from "../parts/page.js";
import { LEVELS, LinkedSeat, isTaken, nameOf } from "../parts/seat.js";
import { Settings } from "../parts/settings.js";
import { TaskButton, useLoaded } from "../parts/task.js";
import { InviteLink, InviteOpponent } from "./inviting.js";

const goHome = () => location.replace("#/");

export function WaitingRoom({ table: { match, game }, onSeated }) {
  const { seats, you, host, invited, inviteCode, rated } = match;
  const open = !seats.every(isTaken);
  // A quick match has no host. Its waiter may add bots only while nobody else waits in it.
  const alone = seats.filter(isTaken).length === 1;
  const mayAddBots = you !== null && !rated && (host === null ? alone : you === host);
  const state = open
    ? say("waiting for players", "等待玩家加入")
    : say("waiting for the host", "等待房主開始");
  const names = listed(invited.map(({ name }) => name));
  return html`
    <${Poster} class="waiting-room" art=${lookOf(game.id).cover} title=${game.name + say(": ", "：") + state}>
      <${Settings} match=${match} game=${game} />
      <div class="halves">
        <div class="stack">
          ${you === null && html`<${ForVisitors} match=${match} onSeated=${onSeated} />`}
          ${inviteCode && open && html`<${InviteLink} code=${inviteCode} />`}
          ${you !== null && open && html`<${InviteOpponent} match=${match} />`}
          ${open && mayAddBots && html`<${AddBot} match=${match} />`}
        </div>
        <div class="stack">
          <ul class="seats" aria-live="polite">${seats.map((one) => html`<${Chair} ...${one} match=${match} />`)}</ul>
          ${names && html`<p class="faint">${say(`Invited: ${names}`, `已邀請：${names}`)}</p>`}
          ${
            you !== null &&
            html`<div class="row">
              ${you === host && html`<${ForHost} match=${match} game=${game} />`}
              <${TaskButton} class="quiet" task=${() => lobby.leaveMatch(match.id)} then=${goHome}>
                ${say("Leave", "離開")}
              <//>
            </div>`
          }
        </div>
      </div>
    <//>
  `;
}

function Chair({ match, ...chair }) {
  const { seat, bot } = chair;
  if (!isTaken(chair)) return html`<li class="free">${say("Free seat", "空位")}</li>`;
  const name = nameOf(match, seat);
  const label = say(`Remove ${name}`, `請 ${name} 離開`);
  const remove = () => lobby.clearSeat(match, seat);
  const cross = { class: "quiet cross", "aria-label": label };
  const removal = bot
    ? html`<${TaskButton} task=${remove} ...${cross}>×<//>`
    : html`<${DialogButton} key=${chair.playerId} label="×" title=${label} ...${cross}>
        <p>${say("They can come back only if they are invited.", "對方之後必須受到邀請才能再加入。")}</p>
        <${TaskButton} class="button primary" task=${remove}>${say("Yes, remove", "確定")}<//>
      <//>`;
  return html`
    <li>
      <${LinkedSeat} match=${match} seat=${seat} />
      ${seat === match.host && html`<small class="role">${say("host", "房主")}</small>`}
      ${match.you !== null && match.you === match.host && seat !== match.you && removal}
    </li>
  `;
}

function AddBot({ match }) {
  const bot = ([level, name]) => html`<${TaskButton} task=${() => lobby.addBot(match.id, level)}>${name}<//>`;
  return html`
    <fieldset class="row">
      <legend>${say("Add a bot", "加入電腦玩家")}</legend>
      ${Object.entries(LEVELS).map(bot)}
    </fieldset>
  `;
}

function ForHost({ match: { id, seats }, game }) {
  const count = seats.filter(isTaken).length;
  const start = html`
    <${TaskButton} class="button primary" task=${() => lobby.startMatch(id)}>
      ${say(`Start with ${count}`, `${count} 人直接開始`)}
    <//>
  `;
  return html`
    ${count >= game.minSeats && start}
    <${DialogButton} label=${say("Cancel match", "取消對局")} title=${say("Cancel this match?", "要取消這場對局嗎？")}>
      <p>${say("Everybody loses their seat, and the link stops working.", "所有人都會離座，邀請連結也會失效。")}</p>
      <${TaskButton} class="button primary" task=${() => lobby.cancelMatch(id)}>
        ${say("Yes, cancel it", "確定取消")}
      <//>
    <//>
  `;
}

function ForVisitors({ match: { id, seats, invited }, onSeated }) {
  const visitor = useLoaded(me, []);
  const decline = html`
    <${TaskButton} class="quiet" task=${() => lobby.declineInvitation(id)} then=${goHome}>
      ${say("No, thanks", "不了，謝謝")}
    <//>
  `;
  return html`
    ${!seats.every(isTaken) && html`<${SitDown} join=${() => lobby.joinMatch(id).then(onSeated)} />`}
    ${invited.some((one) => one.id === visitor?.id) && decline}
  `;
}

/** The way to a seat, under a name of the player's choice. */
export const SitDown = ({ join, then }) => html`
  <${NameField} />
  <${TaskButton} class="button primary big" task=${() => asPlayer(join)} then=${then}>
    ${say("Sit down", "入座")}
  <//>
`;
