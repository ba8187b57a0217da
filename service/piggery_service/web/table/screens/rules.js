// The short rules, this match's settings and the pieces, from the catalogue.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Art } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";
import { settingsOf } from "../parts/settings.js";

export function Rules({ table: { match, game } }) {
  const { picturedKinds, listedKinds = {}, scoring } = lookOf(game.id);
  const pieces = game.pieces.filter(({ kind }) => picturedKinds?.includes(kind) ?? true);
  const entry = ({ code, name, text }) => html`
    <li>
      ${picturedKinds && html`<${Art} name=${code} />`}
      <span><b>${name}</b><small>${text}</small></span>
    </li>
  `;
  const line = ({ name, label = name, text }) =>
    html`<li><span><b>${label}</b><small>${text}</small></span></li>`;
  const settings = settingsOf(match, game).map(line);
  const list = ([kind, heading]) => html`
    <h3>${heading}</h3>
    <ul class="pieces">${game.pieces.filter((piece) => piece.kind === kind).map(line)}</ul>
  `;
  return html`
    <${DialogButton} class="quiet rules" label=${say("Rules", "規則")} title=${game.name}>
      <p class="faint">${say(`Design: ${game.designer}`, `設計：${game.designer}`)}</p>
      ${
        settings.length > 0 &&
        html`<section class="in-force">
          <h3>${say("In this match", "這一局的設定")}</h3>
          <ul class="pieces">${settings}</ul>
        </section>`
      }
      <p>${game.text}</p>
      ${scoring && html`<p>${scoring.tieBreak}</p>`}
      <ul class="pieces">${pieces.map(entry)}</ul>
      ${Object.entries(listedKinds).map(list)}
      <button class="button primary">${say("Got it", "知道了")}</button>
    <//>
  `;
}
