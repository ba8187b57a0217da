// One match: who plays, how long each took, its log and its replay.
import { language, say } from "../../table/language.js";
import { html } from "../../table/libraries.js";
import { Avatar, nameOf } from "../../table/parts/seat.js";
import { Settings } from "../../table/parts/settings.js";
import { retell } from "../../table/playing/events.js";
import { find, readFrames } from "../api.js";
import { Loading, useLoad } from "../parts/loading.js";
import { gameName, lasting, PlayerLink, STATUSES, Title, when } from "../parts/text.js";
import { Replay } from "./replay.js";

// These events begin a version that ends nobody's wait.
const NOT_MOVES = ["EMOTED", "UNDONE"];
const SLOW_MS = 60_000;

/** `waits` has the `seat` and the `ms` of each move, by version. `since` says when each open wait began. */
function waitsOf(frames) {
  const waits = new Map();
  let since = new Map();
  for (const { version, toMove, events } of frames.filter(({ events }) => events.length)) {
    const [{ seat, type, at }] = events;
    if (since.has(seat) && !NOT_MOVES.includes(type)) {
      waits.set(version, { seat, ms: Date.parse(at) - since.get(seat) });
      since.delete(seat);
    }
    since = new Map(toMove.map((one) => [one, since.get(one) ?? Date.parse(at)]));
  }
  return { waits, since };
}

async function load(id) {
  const match = await find("operatorMatch", id);
  return match && { match, frames: await readFrames(id) };
}

export function Match({ id, games }) {
  const loaded = useLoad(() => load(id), []);
  const missing = html`
    <${Title} text=${say("There is no such match", "沒有這場對局")} />
    <p>${say("It may have expired, or been deleted.", "可能已經過期或被刪除。")}</p>
  `;
  const show = (found) => (found ? html`<${Details} ...${found} games=${games} />` : missing);
  return html`<${Loading} of=${loaded}>${show}<//>`;
}

function Details({ match, frames, games }) {
  const { waits, since } = waitsOf(frames);
  const game = games.find(({ id }) => id === match.game);
  return html`
    <div>
      <${Title} text=${match.name ?? gameName(games, match.game)} />
      <small>
        ${match.name && `${gameName(games, match.game)} · `}${STATUSES[match.status]} · ${when(match.createdAt)}
        ${match.tag && html` · <bdi>${match.tag}</bdi>`}${" · "}<code>${match.id}</code>
      </small>
    </div>
    <${Settings} match=${match} game=${game} />
    <section class="panel stack">
      <h2>${say("Players", "玩家")}</h2>
      <ul class="entries">
        ${match.seats.map((seat) => html`<${Seat} ...${{ match, waits, since }} ...${seat} />`)}
      </ul>
    </section>
    <div class="columns even">
      <${Log} match=${match} frames=${frames} waits=${waits} />
      <${Replay} match=${match} frames=${frames} games=${games} />
    </div>
  `;
}

function Seat({ match, waits, since, seat, playerId, bot, resigned }) {
  const own = [...waits.values()].filter((wait) => wait.seat === seat).map(({ ms }) => ms);
  own.sort((one, other) => one - other);
  const [usual, longest] = [own[(own.length - 1) >> 1], own.at(-1)].map(lasting);
  const pace = say(
    `A usual move took ${usual}, and the longest ${longest}.`,
    `每步通常花 ${usual}，最久 ${longest}。`,
  );
  const name = nameOf(match, seat);
  const exists = playerId && match.seats[seat].name;
  const due = since.has(seat) && when(since.get(seat));
  return html`<li>
    <p class="lead">
      <${Avatar} match=${match} seat=${seat} />
      ${exists ? html`<${PlayerLink} id=${playerId} name=${name} />` : html`<bdi>${name}</bdi>`}
      ${match.seats[seat].automated && html`<span class="mark">${say("Automated", "程式玩家")}</span>`}
      ${match.result?.winners.includes(seat) && html`<span class="mark good">${say("Won", "獲勝")}</span>`}
      ${resigned && html`<span class="mark">${say("Out", "已退出")}</span>`}
      ${due && html`<span class="mark">${say(`To move since ${due}`, `自 ${due} 起輪到這位`)}</span>`}
    </p>
    ${!bot && own.length > 0 && html`<small>${pace}</small>`}
  </li>`;
}

function Log({ match, frames, waits }) {
  const time = new Intl.DateTimeFormat(language, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
  });
  function row({ version, index, at, seat, text }) {
    const wait = index === 0 && waits.get(version);
    return html`<tr class="seat-${seat}">
      <td><time datetime=${at}>${time.format(new Date(at))}</time></td>
      <td>${text}</td>
      <td>${wait && html`<span class=${wait.ms >= SLOW_MS ? "mark slow" : ""}>${lasting(wait.ms)}</span>`}</td>
    </tr>`;
  }
  const title = say("Log", "紀錄");
  const headings = [say("When", "時間"), say("What happened", "事件"), say("Took", "費時")];
  return html`<section class="panel stack">
    <h2>${title}</h2>
    <section class="scrolling" tabindex="0" aria-label=${title}>
      <table class="sheet events">
        <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
        <tbody>${frames.flatMap(({ events }) => retell(match, events)).map(row)}</tbody>
      </table>
    </section>
  </section>`;
}
