// What a player must know: their own timeouts, being out, a rating that won't count, and rivals who have stopped.
import { claim } from "../api/matches.js";
import { listed, say } from "../language.js";
import { html } from "../libraries.js";
import { Art, classes } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";
import { nameOf } from "../parts/seat.js";
import { whyUnrated } from "../parts/settings.js";
import { TaskButton } from "../parts/task.js";
import { useSecondsUntil } from "../parts/time.js";
import { timeoutsInARow } from "../playing/events.js";

const AFTER_ONE = say(
  "Your time ran out, so a bot played for you. Three times in a row, and you are out.",
  "你的時間到了，電腦替你走了這個回合。連續三次就會出局。",
);
const AFTER_TWO = say(
  "Your time has run out twice. Once more, and you are out of the game!",
  "你已經連續兩次逾時，再一次就會出局！",
);

export function TimeoutWarning({ table: { match, log }, seat = match.you }) {
  const count = seat === null || match.seats[seat].resigned ? 0 : timeoutsInARow(log, seat);
  if (!count) return null;
  return html`
    <p class=${classes({ warning: true, urgent: count > 1 })} role="alert">
      <${Art} name="clock" />${count > 1 ? AFTER_TWO : AFTER_ONE}
    </p>
  `;
}

/** At one device, the seat that is out never holds it again, so there the log tells it. */
export function OutWarning({ table: { match, log } }) {
  if (match.hotSeat || !match.seats[match.you]?.resigned) return null;
  const why = log.find(({ type, seat }) => type === "RESIGNED" && seat === match.you)?.text;
  const out = say("You are out of this game. ", "你已經出局了。");
  return html`<p class="warning urgent" role="alert"><span><b>${out}</b>${why}</span></p>`;
}

export function UnratedWarning({ match }) {
  const why = whyUnrated(match);
  return why && html`<p class="warning" role="alert">${why}</p>`;
}

/** In a match with no clock, those who wait can end the game for those who have stopped moving. */
export function Claim({ match }) {
  const { you, toMove, seats, claimableAt } = match;
  if (useSecondsUntil(claimableAt) > 0 || you === null || seats[you].resigned) return null;
  if (toMove.includes(you)) {
    const text = say(
      "Move soon: the others have waited so long that they may put you out.",
      "請盡快行動：其他人等得太久，已經可以判你出局了。",
    );
    return html`<p class="warning urgent"><${Art} name="clock" />${text}</p>`;
  }
  const names = listed(toMove.filter((seat) => !seats[seat].bot).map((seat) => nameOf(match, seat)));
  const title = say("Stop waiting", "不再等待");
  return html`
    <div class="warning">
      <${Art} name="clock" />
      <p>${say(`No move from ${names} for days.`, `${names} 已經好幾天沒有行動了。`)}</p>
      <${DialogButton} class="button" label=${title} title=${title}>
        <p>${say(`This puts ${names} out of the game, as if they had resigned.`, `${names} 會因此出局，視同認輸。`)}</p>
        <${TaskButton} class="button primary" task=${() => claim(match)}>${say("Yes, put them out", "確定判出局")}<//>
      <//>
    </div>
  `;
}
