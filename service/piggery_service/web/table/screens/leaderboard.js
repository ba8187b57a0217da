// The best players of a game, by rating.
import { leaderboard } from "../api/people.js";
import { me } from "../api/player.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { classes } from "../parts/art.js";
import { Choice } from "../parts/choice.js";
import { HomeLink, Page, Poster, ShowMore } from "../parts/page.js";
import { useLoaded } from "../parts/task.js";

const PAGE = 20;
const NEIGHBOURS = 3;
const TITLE = say("Leaderboard", "排行榜");
const HEADINGS = [say("Player", "玩家"), say("Rated games", "積分賽場數"), say("Rating", "積分")];
const EMPTY = say(
  "Nobody yet. To be the first, tick Rated when you play with friends or in a quick match.",
  "還沒有人上榜。邀請朋友或快速配對時勾選「積分賽」，就能搶下第一。",
);

/** The best `count` players, and the viewer's own neighbours if they rank lower than that. */
async function load(game, count) {
  const [best, ownId] = await Promise.all([leaderboard(game, count), me().then((player) => player?.id)]);
  const has = (rows, id) => rows.some(({ playerId }) => playerId === id);
  const isFarDown = ownId && best.more && !has(best.items, ownId);
  const near = isFarDown
    ? (await leaderboard(game, NEIGHBOURS, ownId).catch(() => ({ items: [] }))).items
    : [];
  const around = has(near, ownId) ? near.filter(({ playerId }) => !has(best.items, playerId)) : [];
  return { ...best, ownId, around };
}

export function Leaderboard({ id, games }) {
  const game = games.find((one) => one.id === id) ?? games[0];
  const [count, setCount] = useState(PAGE);
  const board = useLoaded(() => load(game.id, count), [count]);
  const options = games.map((one) => [one.id, one.name]);
  const show = (gameId) => location.replace(`#/leaderboard/${gameId}`);
  return html`
    <${Page} title=${TITLE}>
      <h1 class="unseen">${game.name}</h1>
      <${Poster} class="leaderboard" art="cup" title=${TITLE}>
        <${Choice} legend=${say("Game", "遊戲")} options=${options} value=${game.id} onChange=${show} />
        ${board && (board.items.length ? html`<${Ranks} ...${board} />` : html`<p class="faint">${EMPTY}</p>`)}
        ${board?.more && html`<${ShowMore} onClick=${() => setCount(count + PAGE)} />`}
        <${HomeLink} />
      <//>
    <//>
  `;
}

function Ranks({ items, around, ownId }) {
  const row = ({ rank, playerId, name, rating, ratedPlayed }) => html`
    <tr key=${playerId} class=${classes({ own: playerId === ownId })}>
      <th scope="row">
        <a href=${ownId && `#/player/${playerId}`}><span class="rank rank-${rank}">${rank}</span><bdi>${name}</bdi></a>
      </th>
      <td>${ratedPlayed}</td>
      <td>${rating}</td>
    </tr>
  `;
  return html`
    <table class="figures">
      <tr>${HEADINGS.map((heading) => html`<th>${heading}</th>`)}</tr>
      ${items.map(row)}
      ${around.length > 0 && html`<tr><td colspan="3" class="gap">⋯</td></tr>`}
      ${around.map(row)}
    </table>
  `;
}
