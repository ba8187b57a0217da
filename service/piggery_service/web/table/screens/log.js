// What has happened in a match: beside the board where there is room, and else behind a button.
import { say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { DialogButton } from "../parts/dialog.js";
import { LinkedSeat, isBetweenPeople } from "../parts/seat.js";
import { Settings } from "../parts/settings.js";

const TITLE = say("What happened", "對局紀錄");
// The same width as in match.css.
const wide = matchMedia("(min-width: 64rem)");

function useWide() {
  const [, redraw] = useState();
  useEffect(() => {
    wide.addEventListener("change", redraw);
    return () => wide.removeEventListener("change", redraw);
  }, []);
  return wide.matches;
}

const line = ({ version, index, seat, text, undone }) => html`
  <p key="${version}.${index}" class="seat-${seat}">
    ${undone ? html`<s>${text}</s><small>${say(" (taken back)", "（已收回）")}</small>` : text}
  </p>
`;

/** The newest event stands on top. Screen readers read each one as it comes. */
const Lines = ({ log, ...more }) =>
  html`<div role="log" aria-label=${TITLE} ...${more}>${log.map(line).reverse()}</div>`;

function People({ match }) {
  const person = ({ seat, playerId }) =>
    playerId && html`<li><${LinkedSeat} match=${match} seat=${seat} /></li>`;
  return html`<ul class="row">${match.seats.map(person)}</ul>`;
}

const Contents = ({ table: { match, game, log } }) => html`
  ${isBetweenPeople(match) && html`<${People} match=${match} />`}
  <${Settings} match=${match} game=${game} />
  <${Lines} log=${log} class="lines" tabindex="0" />
`;

export function Log({ table }) {
  if (!useWide()) return html`<${Lines} log=${table.log} class="unseen" />`;
  return html`<section class="log panel"><h2>${TITLE}</h2><${Contents} table=${table} /></section>`;
}

export const LogButton = ({ table }) =>
  !useWide() &&
  html`<${DialogButton} class="quiet show-log" label=${say("Log", "紀錄")} title=${TITLE}>
    <${Contents} table=${table} />
  <//>`;
