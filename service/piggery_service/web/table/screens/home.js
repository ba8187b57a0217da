// The first screen: every way into a match.
import { joinInvited } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { NameField } from "../parts/name-field.js";
import { Page, openMatch } from "../parts/page.js";
import { useTask } from "../parts/task.js";
import { MatchList, useOpenMatches } from "./match-list.js";
import { NewMatch } from "./new-match.js";

const PARADE = ["barn", "dirty", "large", "small", "piglet"];

export function Home({ games }) {
  const [name, setName] = useState(playerName);
  const [start, busy] = useTask();
  const { mine, open } = useOpenMatches();
  const enter = (takeSeat) => start(() => playAs(name).then(takeSeat).then(openMatch));
  const list = (title, matches) => html`<${MatchList} ...${{ title, matches, games, enter }} />`;
  return html`
    <${Page} class="home">
      <div class="hero">
        <h1>${say("Pull up a hay bale.", "搬捆稻草，坐下來玩。")}</h1>
        <div class="parade">${PARADE.map((art) => html`<${Art} name=${art} />`)}</div>
      </div>
      <${NewMatch} games=${games} enter=${enter} busy=${busy}>
        <${NameField} name=${name} onChange=${setName} />
      <//>
      <div class="stack">
        ${mine.length > 0 && list(say("Your matches", "你的對局"), mine)}
        <${InviteCode} enter=${enter} />
        ${list(say("Public matches", "公開對局"), open)}
        <p class="faint">
          ${say("This page is one client of the API. Write your own: ", "這只是 API 的一個用戶端，你也能自己寫：")}
          <a href="/docs">REST</a> · <a href="/graphql">GraphQL</a>
        </p>
      </div>
    <//>
  `;
}

function InviteCode({ enter }) {
  function join(event) {
    event.preventDefault();
    const code = event.target.elements.code.value;
    enter(() => joinInvited(code));
  }
  return html`
    <form class="panel" onSubmit=${join}>
      <h2><label for="code">${say("Have an invite code?", "有邀請碼嗎？")}</label></h2>
      <div class="row">
        <input id="code" required autocomplete="off" autocapitalize="characters" spellcheck=${false} />
        <button class="button">${say("Join", "加入")}</button>
      </div>
    </form>
  `;
}
