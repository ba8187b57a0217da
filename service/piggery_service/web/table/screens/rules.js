// The short rules and the pieces, all from the catalogue.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Art } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";

export function Rules({ game }) {
  const { picturedKinds } = lookOf(game.id);
  const pieces = game.pieces.filter(({ kind }) => picturedKinds?.includes(kind) ?? true);
  const entry = ({ code, name, text }) => html`
    <li>
      ${picturedKinds && html`<${Art} name=${code} />`}
      <span><b>${name}</b><small>${text}</small></span>
    </li>
  `;
  return html`
    <${DialogButton} label=${say("Rules", "規則")} title=${game.name}>
      <p class="faint">${say(`Design: ${game.designer}`, `設計：${game.designer}`)}</p>
      <p>${game.text}</p>
      <ul class="pieces">${pieces.map(entry)}</ul>
      <button class="button primary">${say("Got it", "知道了")}</button>
    <//>
  `;
}
