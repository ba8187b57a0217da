// The bar above the board: whose turn it is or what is happening, the clock, undo and the hint.
import { undo } from "../api/matches.js";
import { listed, say } from "../language.js";
import { html } from "../libraries.js";
import { Art, classes } from "../parts/art.js";
import { Move } from "../parts/move.js";
import { Avatar, nameOf } from "../parts/seat.js";
import { TaskButton } from "../parts/task.js";
import { Clock } from "../parts/time.js";
import { pauseFor } from "../playing/story.js";
import { Bubble } from "./emotes.js";

const UNDO = say("Undo", "復原");

export function Status({ table, onSkip }) {
  const { match, moves, event, sent, log } = table;
  return html`
    <div class=${classes({ status: true, telling: event, yours: moves.length && !sent })}>
      ${event ? html`<${Telling} match=${match} event=${event} />` : html`<${News} table=${table} />`}
      <${Bubble} match=${match} latest=${log.findLast(({ emote }) => emote)} />
      ${event ? html`<${Skip} onSkip=${onSkip} />` : html`<${Tools} table=${table} />`}
    </div>
  `;
}

// The hint is played at the other end of the bar, so no run of taps on "Hint" can play it.
function News({ table }) {
  const hinted = table.hint && !table.sent;
  return html`
    <p role="status" class=${classes({ unseen: hinted })}><${Headline} table=${table} /></p>
    ${hinted && html`<${Move} class="button advice" move=${table.hint} table=${table} />`}
  `;
}

function Tools({ table }) {
  const { match, sent } = table;
  return html`
    ${match.deadline && html`<${Clock} deadline=${match.deadline} />`}
    ${match.canUndo && html`<${Undo} match=${match} disabled=${Boolean(sent)} />`}
    ${match.hints && match.you !== null && html`<${AskForHint} table=${table} />`}
  `;
}

const Skip = ({ onSkip }) => html`<button class="button" onClick=${onSkip}>${say("Skip", "略過")}</button>`;

const Undo = ({ match, disabled }) => html`
  <${TaskButton} class="button icon" task=${() => undo(match)} disabled=${disabled} title=${UNDO} aria-label=${UNDO}>
    <${Art} name="undo" />
  <//>
`;

// It stays while others move, so that Undo never slides into its place.
const AskForHint = ({ table: { askForHint, moves, sent } }) =>
  html`<${TaskButton} task=${askForHint} disabled=${Boolean(sent) || !moves.length}>${say("Hint", "提示")}<//>`;

function Headline({ table: { match, moves, log, sent, hint } }) {
  if (sent) return html`<b>${say("Sending…", "傳送中……")}</b> <small>${sent.label}</small>`;
  if (hint) return hint.label;
  const others = listed(match.toMove.map((seat) => nameOf(match, seat)));
  const yours = match.hotSeat ? nameOf(match, match.you) : null;
  const yourTurn = yours ? say(`${yours}'s turn`, `輪到 ${yours}`) : say("Your turn", "輪到你了");
  const latest = latestNews(match, log)?.text;
  const note = match.you === null ? say("You are watching.", "觀戰中。") : "";
  return html`
    <b>${moves.length ? yourTurn : say(`Waiting for ${others}`, `等待 ${others}`)}</b>
    <small>${note} ${latest}</small>
  `;
}

/** An undo is news only until the next move, and what it took back is news no more. */
function latestNews(match, log) {
  const last = log.findLast(({ emote }) => !emote);
  return last?.type === "UNDONE" ? last : log.findLast((event) => !event.undone && pauseFor(match, event));
}

const Telling = ({ match, event: { seat, text } }) => html`
  ${seat !== null && html`<${Avatar} match=${match} seat=${seat} />`}
  <p>${text}</p>
`;
