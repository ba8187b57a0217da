import { say, switchLanguage } from "../language.js";
import { html, useEffect } from "../libraries.js";
import { Art } from "./art.js";

export const openMatch = ({ id }) => (location.hash = `#/match/${id}`);

/** What every screen has around it. `tools` go into the top bar. */
export function Page({ title, tools, class: look, children }) {
  useEffect(() => {
    document.title = title ? `${title} · piggery` : "piggery";
  }, [title]);
  return html`
    <header class="top">
      <a class="logo" href="#/" aria-label="piggery"><${Art} name="pig" /><span>piggery</span></a>
      ${tools}
      <button class="quiet" lang=${say("zh-Hant", "en")} onClick=${switchLanguage}>
        ${say("中文", "English")}
      </button>
    </header>
    <main class=${look}>${children}</main>
  `;
}

/** A picture, a headline and what can be done about it. */
export const Poster = ({ art, title, class: look = "", children }) =>
  html`<section class="poster panel ${look}"><${Art} name=${art} /><h2>${title}</h2>${children}</section>`;

export const HomeLink = () => html`<a class="button" href="#/">${say("Back to the start", "回到首頁")}</a>`;

export const ShowMore = ({ onClick }) =>
  html`<button class="quiet more" onClick=${onClick}>${say("Show more", "顯示更多")}</button>`;

/** A screen that only says that something is not there, and why. */
export const Missing = ({ title, why, children }) => html`
  <${Page} title=${title}>
    <h1 class="unseen">piggery</h1>
    <${Poster} art="clean" title=${title}><p>${why}</p>${children}<${HomeLink} /><//>
  <//>
`;
