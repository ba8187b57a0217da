// Why a player can't see a match, or no longer has a seat in it, and what they can do next.
import { searchLike } from "../api/lobby.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Missing } from "../parts/page.js";
import { TaskButton } from "../parts/task.js";

const START_ANOTHER = say("You can start a match of your own.", "你可以自己開一場對局。");

/** By the `reason` of the service's NOT_FOUND. */
export const SHUT_OUT = {
  REMOVED: {
    title: say("The host has removed you", "房主請你離開了"),
    why: say("You can come back only if you are invited.", "收到邀請才能再加入。"),
  },
  LEFT: {
    title: say("You have left this match", "你已經離開這場對局"),
    why: say("Its invite link leads back to a seat.", "用邀請連結就能再入座。"),
  },
  SEARCH_ENDED: {
    title: say("The search for players has ended", "已經停止尋找玩家"),
    why: say("It ends when you leave, close the page or stay offline.", "離開、關閉頁面或斷線太久，就會停止尋找。"),
  },
  CANCELLED: { title: say("This match was cancelled", "這場對局已經取消了"), why: START_ANOTHER },
  STARTED: { title: say("This match began without you", "這場對局沒有等你就開始了"), why: START_ANOTHER },
};
const UNKNOWN = {
  title: say("There is no match here", "這裡沒有對局"),
  why: say("It is private, or has expired. Ask for an invite link.", "對局不公開或已過期，請向對方要邀請連結。"),
};

/** Whether the first of these events to free `seat` is the host's doing. A public match stays in view. */
export const wasRemoved = (events, seat) =>
  events.find((event) => event.seat === seat && ["PLAYER_LEFT", "PLAYER_REMOVED"].includes(event.type))
    ?.type === "PLAYER_REMOVED";

/** `match` is the last that was seen of it, if anything. `onFound` gets the match of a new search. */
export function ShutOut({ reason, match, onFound }) {
  const again = html`
    <${TaskButton} class="button primary" task=${() => searchLike(match)} then=${onFound}>
      ${say("Search again", "重新尋找")}
    <//>
  `;
  return html`<${Missing} ...${SHUT_OUT[reason] ?? UNKNOWN}>${reason === "SEARCH_ENDED" && match && again}<//>`;
}
