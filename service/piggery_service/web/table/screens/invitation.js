// Where an invite link leads.
import { readList } from "../api/client.js";
import { joinByCode, readInvite } from "../api/lobby.js";
import { hasPlayer } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Missing, Page, Poster } from "../parts/page.js";
import { Settings } from "../parts/settings.js";
import { useLoaded } from "../parts/task.js";
import { SitDown } from "./waiting-room.js";

const NO_SEAT = {
  WAITING: say("Every seat is taken", "座位已經坐滿了"),
  PLAYING: say("This match has already begun", "這場對局已經開始了"),
  FINISHED: say("This match is over", "這場對局已經結束了"),
  CANCELLED: say("This match was cancelled", "這場對局已經取消了"),
};
const UNKNOWN = say("No match has this code", "沒有對局使用這個邀請碼");

const enter = ({ id }) => location.replace(`#/match/${id}`);
const hasRoom = (invite) => invite.status === "WAITING" && invite.freeSeats > 0;

const bare = (code) => code.normalize("NFKC").toUpperCase().replace(/\W/g, "");

/** The match, if the player has a seat in it. Joining tells that only where it can't take a free seat. */
async function ownMatch(code, invite) {
  if (!hasRoom(invite)) return joinByCode(code);
  const { items } = await readList("myMatches", { status: "WAITING" });
  return items.find(({ inviteCode }) => inviteCode && bare(inviteCode) === bare(decodeURIComponent(code)));
}

async function lookUp(code) {
  const invite = await readInvite(code);
  // The host, or anybody else who already has a seat, may open the link to get back to it.
  const mayHaveSeat = invite && invite.status !== "CANCELLED" && hasPlayer();
  return { invite, own: mayHaveSeat && (await ownMatch(code, invite).catch(() => null)) };
}

export function Invitation({ id: code, games }) {
  const found = useLoaded(() => lookUp(code).catch((refused) => ({ refused })), []);
  if (found?.own) enter(found.own);
  if (!found || found.own) return html`<${Page} />`;
  const { invite, refused } = found;
  if (!invite) {
    const why =
      refused?.message ??
      say("Check the code, or ask for a new link.", "請檢查邀請碼，或請對方重新傳送連結。");
    return html`<${Missing} title=${UNKNOWN} why=${why} />`;
  }
  const { hostName, name, seats, freeSeats, status } = invite;
  const game = games.find(({ id }) => id === invite.game);
  const host = hostName ?? say("Somebody", "有人");
  if (!hasRoom(invite)) {
    const why = say(`${host} had invited you to ${game.name}.`, `${host} 原本邀請你玩${game.name}。`);
    return html`<${Missing} title=${NO_SEAT[status]} why=${why} />`;
  }
  const title = say(`${host} invites you to ${game.name}`, `${host} 邀請你玩${game.name}`);
  const taken = seats - freeSeats;
  return html`
    <${Page} title=${title}>
      <h1 class="unseen">${say("Invitation", "邀請")}</h1>
      <${Poster} art=${lookOf(game.id).cover} title=${title}>
        <p>${name && `${name} · `}${say(`${taken} of ${seats} seated`, `${taken}／${seats} 人入座`)}</p>
        <${Settings} match=${invite} game=${game} />
        <${SitDown} join=${() => joinByCode(code)} then=${enter} />
      <//>
    <//>
  `;
}
