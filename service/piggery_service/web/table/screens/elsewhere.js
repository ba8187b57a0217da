// Above every screen: the player's other matches that may begin, or whose clock runs, without them.
import { client } from "../api/client.js";
import { leaveMatch } from "../api/lobby.js";
import { eventsSince } from "../api/matches.js";
import { hasPlayer } from "../api/player.js";
import { isHurried, isSearch, useEndWithPage } from "../api/search.js";
import { say } from "../language.js";
import { html, useEffect, useRef, useState } from "../libraries.js";
import { classes } from "../parts/art.js";
import { notify } from "../parts/notices.js";
import { TaskButton, useSnapshot } from "../parts/task.js";
import { Clock } from "../parts/time.js";
import { isYourTurn } from "./match-list.js";
import { SHUT_OUT, wasRemoved } from "./shut-out.js";

const isWaiting = ({ status }) => status === "WAITING";
const isRunning = (match) => !isWaiting(match) && isHurried(match) && !match.seats[match.you].resigned;

/** The player's matches that wait or have a short clock, but for the one with the id `shown`. */
function useOthers(shown) {
  const [list, setList] = useState(() => (hasPlayer() ? client.liveList() : null));
  const { loaded, error, matches = [] } = useSnapshot(list) ?? {};
  const others = error ? [] : matches.filter(({ id }) => id !== shown);
  const watched = others.filter((match) => isWaiting(match) || isRunning(match));
  // A browser has few connections to spare, so the stream ends once there is nothing to watch.
  useEffect(() => void (loaded && !watched.length && setList(null)), [loaded, watched.length]);
  return { others, watched };
}

/** Say what became of a match in which the player was waiting. `now` is the match if they still have a seat. */
async function announce(before, now, game) {
  const tell = (text) => notify(game + say(": ", "：") + text);
  // The bar goes on to show a match with a short clock. For any other search, it just goes away.
  if (now && isSearch(before) && !isHurried(now)) tell(say("Your match has begun.", "你的對局開始了。"));
  if (now) return;
  try {
    const events = await eventsSince(before);
    if (wasRemoved(events, before.you)) tell(SHUT_OUT.REMOVED.title);
    else if (events.some(({ type }) => type === "MATCH_CANCELLED")) tell(SHUT_OUT.CANCELLED.title);
  } catch ({ problem }) {
    if (problem?.reason in SHUT_OUT) tell(SHUT_OUT[problem.reason].title);
  }
}

export function Elsewhere({ shown, games }) {
  const { others, watched } = useOthers(shown);
  const gameOf = (match) => games.find(({ id }) => id === match.game)?.name;
  const waited = useRef([]);
  useEffect(() => {
    for (const before of waited.current) {
      const now = others.find(({ id }) => id === before.id);
      if (!now || !isWaiting(now)) announce(before, now, gameOf(before));
    }
    waited.current = others.filter(isWaiting);
  });
  useEndWithPage(watched);
  const running = watched.filter(isRunning);
  const match = running.find(isYourTurn) ?? running[0] ?? watched.find(isSearch) ?? watched.find(isHurried);
  return match && html`<${Banner} match=${match} game=${gameOf(match)} />`;
}

function Banner({ match, game }) {
  const due = isYourTurn(match);
  const stop = html`<${TaskButton} task=${() => leaveMatch(match.id)}>${say("Stop", "停止")}<//>`;
  return html`
    <aside class=${classes({ warning: true, elsewhere: true, urgent: !isWaiting(match) })}>
      <p role="alert">${headline(match, game)}</p>
      ${due && html`<${Clock} deadline=${match.deadline} />`}
      ${isSearch(match) && stop}
      <a class="button" href="#/match/${match.id}">${say("Go there", "前往")}</a>
    </aside>
  `;
}

function headline(match, game) {
  if (isSearch(match)) return say(`Still looking for players for ${game}.`, `還在尋找${game}的玩家。`);
  if (isWaiting(match)) return say(`Your timed match of ${game} may begin soon.`, `你的${game}計時對局隨時會開始。`);
  if (isYourTurn(match)) return say(`Your match of ${game} is on. It's your turn!`, `你的${game}對局開始了，輪到你！`);
  return say(`Your match of ${game} is on.`, `你的${game}對局正在進行。`);
}
