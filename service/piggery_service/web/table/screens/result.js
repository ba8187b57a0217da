import { rematch } from "../api/matches.js";
import { listed, say } from "../language.js";
import { html, useEffect } from "../libraries.js";
import { useTask } from "../parts/notices.js";
import { HomeLink, Poster, openMatch } from "../parts/page.js";
import { Seat, nameOf } from "../parts/seat.js";

function headline(match) {
  const { winners } = match.result;
  const names = listed(winners.map((seat) => nameOf(match, seat)));
  if (winners.length > 1) return say(`${names} share the win!`, `${names} 並列第一！`);
  return winners[0] === match.you && !match.hotSeat ? say("You win!", "你贏了！") : say(`${names} wins!`, `${names} 獲勝！`);
}

export function Result({ match }) {
  const [start, busy] = useTask();
  useEffect(() => void scrollTo(0, 0), []);
  return html`<div class="result">
    <${Poster} art="winner" title=${headline(match)}>
      <table>
        <tr class="unseen"><th>${say("Rank", "名次")}</th><th>${say("Player", "玩家")}</th><th>${say("Score", "分數")}</th></tr>
        ${match.result.standings.map(
          ({ seat, rank, score }) => html`<tr><td>${rank}</td><td><${Seat} match=${match} seat=${seat} /></td><td>${score}</td></tr>`,
        )}
      </table>
      <div class="row">
        ${match.you !== null &&
        html`<button class="button primary" aria-busy=${busy} onClick=${() => start(() => rematch(match.id).then(openMatch))}>
          ${match.rematchId ? say("Join the rematch", "加入下一局") : say("Rematch", "再來一局")}
        </button>`}
        <${HomeLink} />
      </div>
    <//>
  </div>`;
}
