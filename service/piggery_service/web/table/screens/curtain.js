// Where one device is passed around, a curtain hides the table between two seats.
import { say } from "../language.js";
import { html, useEffect } from "../libraries.js";
import { Poster } from "../parts/page.js";
import { nameOf } from "../parts/seat.js";
import { Clock, useHasCome } from "../parts/time.js";
import { TimeoutWarning } from "./warnings.js";

const peopleOf = ({ seats }) => seats.filter(({ bot }) => !bot).map(({ seat }) => seat);

/** Whether two or more people pass this device around now. */
const isPassedAround = (match) => match.hotSeat && match.status === "PLAYING" && peopleOf(match).length > 1;

/**
 * What hides the table now, or null. `holder` is the `seat` that last lifted the curtain, and the
 * `version` at which it did; it is `away` once time has run out, since anybody may have the device by then.
 */
export function useCurtain(story, holder, setHolder) {
  const { match, log } = story;
  const passed = Boolean(match) && isPassedAround(match);
  const isLate = useHasCome(passed ? match.deadline : null);
  useEffect(() => void (isLate && holder && setHolder({ ...holder, away: true })), [isLate]);
  if (!passed) return null;
  // Until the table shows what followed a timeout, it still has the turn of the player who ran out.
  if (isLate || timedOutSince(log, match.version)) return { seat: null };
  const seat = nextHolder(story, holder);
  return seat === null ? null : { seat, onLift: () => setHolder({ seat, version: match.version }) };
}

const timedOutSince = (log, since) => log.some(({ type, version }) => type === "TIMED_OUT" && version > since);

/** The seat to which the device must be passed before anything more is shown; null if none. */
function nextHolder({ match, log }, holder) {
  const due = match.toMove.filter((seat) => peopleOf(match).includes(seat));
  const next = due.includes(holder?.seat) ? holder.seat : (due[0] ?? holder?.seat ?? match.you);
  if (next !== holder?.seat || match.you !== next) return next;
  // After a timeout, the turn can come round again with nobody, or somebody else, at the device.
  return holder.away || timedOutSince(log, holder.version) ? next : null;
}

const TimeIsUp = () => html`
  <${Poster} art="clock" title=${say("Time is up", "時間到了")}>
    <p>${say("A bot plays this turn. Wait to see who is next.", "這個回合由電腦代打，請等一下看輪到誰。")}</p>
  <//>
`;

export function Curtain({ table, seat, onLift }) {
  if (seat === null) return html`<${TimeIsUp} />`;
  const { match } = table;
  const name = nameOf(match, seat);
  return html`
    <${Poster} art="device" title=${say(`Pass the device to ${name}`, `請把裝置交給 ${name}`)}>
      <p>${say("Everybody else: no peeking.", "其他人不可以偷看喔。")}</p>
      ${match.deadline && html`<${Clock} deadline=${match.deadline} />`}
      <${TimeoutWarning} table=${table} seat=${seat} />
      <button class="button primary big" onClick=${onLift}>${say(`I am ${name}`, `我是 ${name}`)}</button>
    <//>
  `;
}
