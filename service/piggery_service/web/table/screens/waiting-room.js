// A match that has not begun: who is there, who is invited, and what its host can do.
import * as lobby from "../api/lobby.js";
import { asPlayer, me } from "../api/player.js";
import { isHurried, isSearch, useEndWithPage } from "../api/search.js";
import { lookOf } from "../games/index.js";
import { listed, say } from "../language.js";
import { html, useRef } from "../libraries.js";
import { DialogButton } from "../parts/dialog.js";
import { NameField } from "../parts/name-field.js";
import { HomeLink, Poster } from "../parts/page.js";
import { LEVELS, LinkedSeat, isTaken, nameOf } from "../parts/seat.js";
import { Settings } from "../parts/settings.js";
import { TaskButton, useLoaded } from "../parts/task.js";
import { InviteLink, InviteOpponent } from "./inviting.js";
import { SHUT_OUT, wasRemoved } from "./shut-out.js";

const STAY = say("Closing this page ends the search.", "關閉這個頁面就會停止尋找。");
const FREE_TO_GO = say("The search goes on if you close this page.", "關閉這個頁面之後，還是會繼續尋找。");

/** Whether the host has taken the viewer's seat away. Only a public match stays in view after that. */
function useRemoved({ match, log }) {
  const seated = useRef(null);
  if (match.you !== null) seated.current = match;
  const { you, version = Infinity } = seated.current ?? {};
  const since = log.filter((event) => event.version > version);
  return wasRemoved(since, you);
}

/** That somebody said no, until the next invitation is sent. */
function declined({ match, log }) {
  const last = log.findLast(({ type }) => type === "INVITATION_DECLINED" || type === "PLAYER_INVITED");
  if (match.you === null || last?.type !== "INVITATION_DECLINED") return null;
  if (!match.rematchOf) return last.text;
  return say("A player has declined the rematch.", "有玩家婉拒了再來一局。");
}

/** `onLeave` gets the request with which the viewer gives up their seat or their invitation. */
export function WaitingRoom({ table, onSeated, onLeave }) {
  const { match, game } = table;
  const { seats, you, host, invited, inviteCode, rated } = match;
  const removed = useRemoved(table);
  const refusal = declined(table);
  useEndWithPage([match]);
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
      ${refusal && html`<p class="warning" role="alert">${refusal}</p>`}
      ${isSearch(match) && html`<p class="faint">${isHurried(match) ? STAY : FREE_TO_GO}</p>`}
      <div class="halves">
        <div class="stack">
          ${you === null && html`<${ForVisitors} ...${{ match, removed, onSeated, onLeave }} />`}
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
              <button class="quiet" onClick=${() => onLeave(() => lobby.leaveMatch(match.id))}>
                ${say("Leave", "離開")}
              </button>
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

function ForVisitors({ match: { id, seats, invited }, removed, onSeated, onLeave }) {
  const visitor = useLoaded(me, []);
  const isInvited = invited.some((one) => one.id === visitor?.id);
  if (removed && !isInvited) {
    const { title, why } = SHUT_OUT.REMOVED;
    return html`<p class="warning" role="alert"><span><b>${title}</b><br />${why}</span></p><${HomeLink} />`;
  }
  const sitDown = html`<${SitDown} join=${() => lobby.joinMatch(id).then(onSeated)} />`;
  const decline = html`
    <button class="quiet" onClick=${() => onLeave(() => lobby.declineInvitation(id))}>
      ${say("No, thanks", "不了，謝謝")}
    </button>
  `;
  return html`
    ${seats.every(isTaken) ? html`<p>${say("Every seat is taken.", "座位已經坐滿了。")}</p>` : sitDown}
    ${isInvited && decline}
  `;
}

/** The way to a seat, under a name of the player's choice. */
export const SitDown = ({ join, then }) => html`
  <${NameField} />
  <${TaskButton} class="button primary big" task=${() => asPlayer(join)} then=${then}>
    ${say("Sit down", "入座")}
  <//>
`;
