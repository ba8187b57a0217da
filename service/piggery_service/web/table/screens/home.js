import { joinInvited, joinPublic, openMatches } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { listed, say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { useTask } from "../parts/notices.js";
import { Page, openMatch } from "../parts/page.js";
import { isTaken, nameOf } from "../parts/seat.js";
import { NameField } from "./invitation.js";
import { NewMatch } from "./new-match.js";

const REFRESH_MS = 5000;

export function Home({ games }) {
  const [name, setName] = useState(playerName);
  const [start, busy] = useTask();
  const { mine, open } = useOpenMatches();
  const enter = (takeSeat) => start(() => playAs(name.trim()).then(takeSeat).then(openMatch));

  function joinByCode(event) {
    event.preventDefault();
    const code = event.target.elements.code.value;
    enter(() => joinInvited(code));
  }

  const rows = (matches) =>
    html`<ul class="matches">
      ${matches.map((match) => html`<${Row} key=${match.id} ...${{ match, games, enter }} />`)}
    </ul>`;

  return html`<${Page} class="home">
    <div class="hero">
      <h1>${say("Pull up a hay bale.", "搬捆稻草，坐下來玩。")}</h1>
      <div class="parade">${["barn", "dirty", "large", "small", "piglet"].map((art) => html`<${Art} name=${art} />`)}</div>
    </div>
    <${NewMatch} games=${games} enter=${enter} busy=${busy}><${NameField} name=${name} onInput=${setName} /><//>
    <div class="stack">
      ${mine.length > 0 && html`<section class="panel"><h2>${say("Your matches", "你的對局")}</h2>${rows(mine)}</section>`}
      <form class="panel" onSubmit=${joinByCode}>
        <h2><label for="code">${say("Have an invite code?", "有邀請碼嗎？")}</label></h2>
        <div class="row">
          <input id="code" required autocomplete="off" autocapitalize="characters" spellcheck=${false} />
          <button class="button">${say("Join", "加入")}</button>
        </div>
      </form>
      <section class="panel">
        <h2>${say("Public matches", "公開對局")}</h2>
        ${open.length ? rows(open) : html`<p class="faint">${say("None right now. Open one under Friends.", "目前沒有。選「邀請朋友」就能開一桌。")}</p>`}
      </section>
      <p class="faint">
        ${say("This page is one client of the API. Write your own: ", "這個頁面只是 API 的一個用戶端，你也可以自己寫：")}
        <a href="/docs">REST</a> · <a href="/graphql">GraphQL</a>
      </p>
    </div>
  <//>`;
}

function useOpenMatches() {
  const [lists, setLists] = useState({ mine: [], open: [] });
  useEffect(() => {
    let timer;
    let left = false;
    async function refresh() {
      // A refusal here means that the player has expired; the next round asks as a newcomer.
      if (!document.hidden) await openMatches().then(setLists, () => {});
      if (!left) timer = setTimeout(refresh, REFRESH_MS);
    }
    refresh();
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, []);
  return lists;
}

function Row({ match, games, enter }) {
  const game = games.find(({ id }) => id === match.game);
  const names = match.seats.filter(isTaken).map(({ seat }) => nameOf(match, seat));
  const link = (text, look = "") => html`<a class="button ${look}" href="#/match/${match.id}">${text}</a>`;
  function action() {
    if (match.toMove.includes(match.you)) return link(say("Your turn", "輪到你"), "primary");
    if (match.you !== null) return link(say("Open", "開啟"));
    if (match.status === "PLAYING") return link(say("Watch", "觀戰"));
    return html`<button class="button" onClick=${() => enter(() => joinPublic(match.id))}>${say("Sit down", "入座")}</button>`;
  }
  return html`<li>
    <${Art} name=${lookOf(match.game).cover} />
    <div>
      <b>${match.name ?? game?.name}</b>
      <small>${match.status === "WAITING" && `${names.length}/${match.seats.length} · `}${listed(names)}</small>
    </div>
    ${action()}
  </li>`;
}
