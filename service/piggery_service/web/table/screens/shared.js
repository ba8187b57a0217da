// The page that a shared match's link opens.
import { readMatch } from "../api/matches.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Missing, Page, Poster } from "../parts/page.js";
import { Seat } from "../parts/seat.js";
import { useLoaded } from "../parts/task.js";
import { ownSeat } from "../playing/past.js";
import { tableOf } from "../playing/table.js";
import { HEADINGS, headline } from "./result.js";

/** `/?shared#/match/ID`. Such a page knows nothing of the device's player: see api/client.js. */
export function Shared({ id, games }) {
  const match = useLoaded(() => readMatch(id), []);
  if (match === undefined) return html`<${Page} />`;
  if (!match?.result) {
    const why = say(
      "Its player has stopped sharing it, or a part of the link is missing.",
      "對方已經停止分享，或是連結少了一部分。",
    );
    return html`<${Missing} title=${say("This game is not shared", "這場對局沒有分享")} why=${why} />`;
  }
  const table = tableOf({ match, log: [] }, games);
  const { Board, cover } = lookOf(match.game);
  const name = match.seats[ownSeat(match)].name ?? say("Somebody", "有人");
  const title = say(`${name} shared a game of ${table.game.name}`, `${name} 分享了一場${table.game.name}`);
  const row = ({ seat, rank, score }) => html`
    <tr><td>${match.result.winners.length ? rank : "–"}</td><td><${Seat} match=${match} seat=${seat} /></td><td>${score}</td></tr>
  `;
  return html`
    <${Page} class="match shared" title=${title}>
      <h1 class="unseen">${table.game.name}</h1>
      <div class="board">
        <div class="result">
          <${Poster} art=${cover} title=${title}>
            <table>
              <caption>${headline(match)}</caption>
              <tr class="unseen">${HEADINGS.map((heading) => html`<th>${heading}</th>`)}</tr>
              ${match.result.standings.map(row)}
            </table>
            <div class="row">
              <a class="button primary" href="#/replay/${id}">${say("Watch it", "看重播")}</a>
              <a class="button" href="#/review/${id}">${say("Review", "檢討")}</a>
              <a class="button" href="/">${say("Play a game yourself", "我也要玩")}</a>
            </div>
          <//>
        </div>
        <${Board} table=${table} />
      </div>
    <//>
  `;
}
