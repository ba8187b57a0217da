import { rematch } from "../api/matches.js";
import { listed, say } from "../language.js";
import { html, useEffect } from "../libraries.js";
import { HomeLink, Poster, openMatch } from "../parts/page.js";
import { Seat, nameOf } from "../parts/seat.js";
import { TaskButton } from "../parts/task.js";

export function Result({ match }) {
  useEffect(() => void scrollTo(0, 0), []);
  const headings = [say("Rank", "名次"), say("Player", "玩家"), say("Score", "分數")];
  const row = ({ seat, rank, score }) =>
    html`<tr><td>${rank}</td><td><${Seat} match=${match} seat=${seat} /></td><td>${score}</td></tr>`;
  return html`
    <div class="result">
      <${Poster} art="winner" title=${headline(match)}>
        <table>
          <tr class="unseen">${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
          ${match.result.standings.map(row)}
        </table>
        <div class="row">${match.you !== null && html`<${Rematch} match=${match} />`}<${HomeLink} /></div>
      <//>
    </div>
  `;
}

function headline(match) {
  const { winners } = match.result;
  const names = listed(winners.map((seat) => nameOf(match, seat)));
  if (winners.length > 1) return say(`${names} share the win!`, `${names} 並列第一！`);
  if (winners[0] === match.you && !match.hotSeat) return say("You win!", "你贏了！");
  return say(`${names} wins!`, `${names} 獲勝！`);
}

const Rematch = ({ match }) => html`
  <${TaskButton} class="button primary" task=${() => rematch(match.id).then(openMatch)}>
    ${match.rematchId ? say("Join the rematch", "加入下一局") : say("Rematch", "再來一局")}
  <//>
`;
