import { say } from "../language.js";
import { html } from "../libraries.js";

const line = ({ version, index, seat, text }) =>
  html`<p key="${version}.${index}" class="seat-${seat}">${text}</p>`;

/** The newest event stands on top. Screen readers read each one as it comes. */
export const Log = ({ log }) => html`
  <section class="log panel">
    <h2 id="log-title">${say("What happened", "對局紀錄")}</h2>
    <div role="log" aria-labelledby="log-title" tabindex="0">${log.map(line).reverse()}</div>
  </section>
`;
