// Who won, and why.
import { profile } from "../api/people.js";
import { hasPlayer } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { listed, say, signed } from "../language.js";
import { html, useEffect } from "../libraries.js";
import { HomeLink, Poster } from "../parts/page.js";
import { LinkedSeat, nameOf } from "../parts/seat.js";
import { useLoaded } from "../parts/task.js";
import { Rematch } from "./rematch.js";
import { ShareButton } from "./share.js";
import { UnratedWarning } from "./warnings.js";

export const HEADINGS = [say("Rank", "名次"), say("Player", "玩家"), say("Score", "分數")];
const REASONS = {
  LAST_PLAYER: say("Nobody else is left in the game.", "其他玩家都退出了。"),
  TURN_LIMIT: say(
    "The game reached its limit of turns, so the scores decide.",
    "已達回合上限，以分數決定名次。",
  ),
  ABANDONED: say(
    "Everybody's time kept running out, so the game was stopped.",
    "所有人都一再逾時，對局因此中止。",
  ),
};

export function Result({ table }) {
  const { match } = table;
  const { reason, winners, standings } = match.result;
  useEffect(() => void scrollTo(0, 0), []);
  const { scoring } = lookOf(match.game);
  const counted = match.seats.some(({ ratingChange }) => ratingChange !== null);
  const ratings = useLoaded(() => ratingsNow(match), [counted]) ?? [];
  const stayed = standings.filter(({ seat }) => !match.seats[seat].resigned);
  const isTied = ({ seat, score }) => stayed.some((other) => other.seat !== seat && other.score === score);
  const tied = scoring?.tieBreak ? stayed.filter(isTied) : [];

  function row(standing) {
    const { seat, rank, score, tieBreak } = standing;
    const { ratingChange } = match.seats[seat];
    const notes = [
      stayed.includes(standing) ? scoring?.explain(standing, table) : howItLeft(seat, table),
      tied.includes(standing) && say(`tie-break ${tieBreak}`, `平手加權 ${tieBreak}`),
      ratingChange !== null && ratingNote(ratingChange, ratings[seat]),
    ];
    return html`
      <tr>
        <td>${winners.length ? rank : "–"}</td>
        <td><${LinkedSeat} match=${match} seat=${seat} /><small>${notes.filter(Boolean).join(" · ")}</small></td>
        <td>${score}</td>
      </tr>
    `;
  }
  const notes = [REASONS[reason], scoring?.note(table), tied.length && scoring.tieBreak].filter(Boolean);
  return html`
    <div class="result">
      <${Poster} art=${winners.length ? "winner" : "clock"} title=${headline(match)}>
        <table>
          <tr class="unseen">${HEADINGS.map((heading) => html`<th>${heading}</th>`)}</tr>
          ${standings.map(row)}
        </table>
        <${UnratedWarning} match=${match} />
        <div class="row">
          ${match.you !== null && html`<${Rematch} match=${match} />`}
          <a class="button" href="#/replay/${match.id}">${say("Replay", "重播")}</a>
          <a class="button" href="#/review/${match.id}">${say("Review", "檢討")}</a>
          ${match.you !== null && html`<${ShareButton} match=${match} />`}
          ${counted && html`<a class="button" href="#/leaderboard/${match.game}">${say("Leaderboard", "排行榜")}</a>`}
          <${HomeLink} />
        </div>
        ${notes.length > 0 && html`<p class="faint">${notes.join(say(" ", ""))}</p>`}
      <//>
    </div>
  `;
}

/** For each seat that the match has counted for, its player's rating. Only players may read profiles. */
function ratingsNow({ game, seats }) {
  async function ratingOf({ playerId, ratingChange }) {
    const player = playerId && ratingChange !== null && hasPlayer() ? await profile(playerId) : null;
    return player?.stats.find((stats) => stats.game === game)?.rating;
  }
  return Promise.all(seats.map(ratingOf));
}

function ratingNote(change, rating) {
  const now = rating ? say(`, now ${rating}`, `，目前 ${rating}`) : "";
  return say("rating ", "積分 ") + signed(change) + now;
}

export function headline(match) {
  const { winners } = match.result;
  const names = listed(winners.map((seat) => nameOf(match, seat)));
  if (!winners.length) return say("Nobody wins", "沒有人獲勝");
  if (winners.length > 1) return say(`${names} share the win!`, `${names} 並列第一！`);
  if (winners[0] === match.you && !match.hotSeat) return say("You win!", "你贏了！");
  return say(`${names} wins!`, `${names} 獲勝！`);
}

const howItLeft = (seat, { log }) => log.find((event) => event.type === "RESIGNED" && event.seat === seat)?.text;
