// The first screen: every way into a match.
import { client } from "../api/client.js";
import { publicMatches } from "../api/lists.js";
import { hasPlayer } from "../api/player.js";
import { say } from "../language.js";
import { html, useEffect, useMemo } from "../libraries.js";
import { Art } from "../parts/art.js";
import { complain } from "../parts/notices.js";
import { Page } from "../parts/page.js";
import { useSnapshot } from "../parts/task.js";
import { History, MatchList, OwnMatches, isYourTurn } from "./match-list.js";
import { NewMatch } from "./new-match.js";

const PARADE = ["barn", "dirty", "large", "small", "piglet"];
const REFRESH_MS = 5000;

const NOTHING = { matches: [], invitations: [], friendRequests: [] };

function useOwnMatches() {
  const own = useSnapshot(useMemo(() => (hasPlayer() ? client.liveList() : null), []));
  const error = own?.error;
  useEffect(() => void (error && error.code !== "UNAUTHENTICATED" && complain(error)), [error]);
  return own && !error ? own : NOTHING;
}

export function Home({ games }) {
  const { matches, invitations, friendRequests } = useOwnMatches();
  const due = matches.filter(isYourTurn).length;
  const title = due ? say(`Your turn (${due})`, `輪到你（${due}）`) : null;
  const profile = hasPlayer() && html`<a class="quiet" href="#/player/me">${say("Profile", "個人資料")}</a>`;
  const asking = friendRequests.length;
  const friends = html`
    <a class="panel signpost" href="#/friends/me">
      <${Art} name="friends" />${say("My friends", "我的好友")}
      ${asking > 0 && html` <span class="asking">${say(`${asking} asking`, `${asking} 個邀請`)}</span>`}
    </a>
  `;
  return html`
    <${Page} class="home" title=${title} tools=${profile}>
      <div class="hero">
        <h1>${say("Pull up a hay bale.", "搬捆稻草，坐下來玩。")}</h1>
        <div class="parade">${PARADE.map((art) => html`<${Art} name=${art} />`)}</div>
      </div>
      <div class="stack mine">
        ${matches.length + invitations.length > 0 && html`<${OwnMatches} ...${{ matches, invitations, games }} />`}
        ${asking > 0 && friends}
        <${History} atFirst=${1} renew=${matches.map(({ id }) => id).join()} games=${games} />
      </div>
      <${NewMatch} games=${games} />
      <div class="stack">
        <${InviteCode} />
        <${MatchList}
          title=${say("Public matches", "公開對局")}
          none=${say("None right now. Open one under Friends.", "目前沒有。選「邀請朋友」就能開一桌。")}
          load=${publicMatches}
          everyMs=${REFRESH_MS}
          games=${games}
        />
        ${!asking && friends}
        <a class="panel signpost" href="#/leaderboard/${games[0].id}">
          <${Art} name="cup" />${say("Leaderboard", "排行榜")}
        </a>
        <a class="panel signpost" href="#/keep/me">
          <${Art} name="device" />
          ${hasPlayer() ? say("Keep my player", "保存我的玩家") : say("I have a recovery code", "我有復原碼")}
        </a>
        <p class="faint">
          ${say("This page is one client of the API. Write your own: ", "這只是 API 的一個用戶端，你也能自己寫：")}
          <a href="/docs">REST</a> · <a href="/graphql">GraphQL</a>
        </p>
      </div>
    <//>
  `;
}

/** Where a code leads, or a pasted link of the table's. */
function addressOf(typed) {
  const [link] = typed.match(/#\/(join|match|befriend|recover)\/[\w-]+/) ?? [];
  return link ?? `#/join/${encodeURIComponent(typed.normalize("NFKC").replace(/[\s-]/g, "")) || "-"}`;
}

function InviteCode() {
  function open(event) {
    event.preventDefault();
    location.hash = addressOf(event.target.elements.code.value);
  }
  return html`
    <form class="panel" onSubmit=${open}>
      <h2><label for="code">${say("Have an invite code?", "有邀請碼嗎？")}</label></h2>
      <div class="row">
        <input id="code" required autocomplete="off" autocapitalize="characters" spellcheck=${false} />
        <button class="button">${say("Join", "加入")}</button>
      </div>
    </form>
  `;
}
