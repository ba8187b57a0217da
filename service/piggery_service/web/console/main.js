// The address says which screen is shown, so a colleague can be sent a link to it.
import { language, say, switchLanguage } from "../table/language.js";
import { html, render, useEffect, useState } from "../table/libraries.js";
import { Art, loadArt } from "../table/parts/art.js";
import { isSignedIn, readGames, session, signOut } from "./api.js";
import { Loading, useLoad } from "./parts/loading.js";
import { Figures } from "./screens/figures.js";
import { Match } from "./screens/match.js";
import { Player } from "./screens/player.js";
import { Reports } from "./screens/reports.js";
import { Search } from "./screens/search.js";
import { SignIn } from "./screens/sign-in.js";

// `#/player/ID` shows Player, and so on. Any other address shows the reports.
const SCREENS = new Map([
  ["search", Search],
  ["player", Player],
  ["match", Match],
  ["today", Figures],
]);
const TABS = [
  ["", Reports, say("Reports", "檢舉")],
  ["search", Search, say("Players", "玩家")],
  ["today", Figures, say("Today", "今日")],
];

function Console() {
  const [address, setAddress] = useState(location.hash);
  const [{ signedIn, why }, setSession] = useState({ signedIn: isSignedIn() });
  const games = useLoad(readGames, []);
  useEffect(() => {
    addEventListener("hashchange", () => setAddress(location.hash));
    setAddress(location.hash);
    session.addEventListener("signed-out", ({ detail }) => setSession({ signedIn: false, why: detail }));
  }, []);
  const [, name, id = ""] = address.split("/");
  const Shown = SCREENS.get(name) ?? Reports;
  const tab = ([path, Screen, label]) =>
    html`<a class="quiet" href="#/${path}" aria-current=${Screen === Shown ? "page" : null}>${label}</a>`;
  const screen = () => html`<${Shown} key=${address} id=${id} games=${games.value} />`;
  return html`
    <header class="masthead">
      <a class="logo" href="#/"><${Art} name="pig" />piggery</a>
      ${signedIn && html`<nav>${TABS.map(tab)}</nav>`}
      <button class="quiet" lang=${say("zh-Hant", "en")} onClick=${switchLanguage}>
        ${say("中文", "English")}
      </button>
      ${signedIn && html`<button class="quiet" onClick=${() => signOut()}>${say("Sign out", "登出")}</button>`}
    </header>
    <main class="stack">
      ${
        signedIn
          ? html`<${Loading} of=${games}>${screen}<//>`
          : html`<${SignIn} why=${why} onDone=${() => setSession({ signedIn: true })} />`
      }
    </main>
  `;
}

document.documentElement.lang = language;
loadArt();
render(html`<${Console} />`, document.getElementById("page"));
