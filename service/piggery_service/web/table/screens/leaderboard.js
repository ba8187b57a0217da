// The best players of a game, by rating.
import { friendsLeaderboard, leaderboard } from "../api/people.js";
import { hasPlayer, me } from "../api/player.js";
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
const NO_FRIENDS = say(
  "Nobody yet. Tick Rated when you play with a friend, and you will both be here.",
  "還沒有人上榜。和好友玩的時候勾選「積分賽」，你們就會出現在這裡。",
);
const CIRCLES = [
  ["all", say("Everybody", "所有人")],
  ["friends", say("My friends", "我的好友")],
];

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

async function loadFriends(game, count) {
  const ownId = (await me())?.id;
  return { items: [], around: [], ownId, ...(ownId && (await friendsLeaderboard(game, count))) };
}

/** `#/leaderboard/GAME`, which may go on with `/friends`. */
export function Leaderboard({ id, more, games }) {
  const amongFriends = more === "friends";
  const circle = amongFriends ? "friends" : "all";
  const game = games.find((one) => one.id === id) ?? games[0];
  const [count, setCount] = useState(PAGE);
  const board = useLoaded(() => (amongFriends ? loadFriends : load)(game.id, count), [count]);
  const options = games.map((one) => [one.id, one.name]);
  const show = (gameId, who = circle) => location.replace(`#/leaderboard/${gameId}/${who}`);
  const circles = html`
    <${Choice} legend=${say("Who", "對象")} options=${CIRCLES} value=${circle} onChange=${(who) => show(game.id, who)} />
  `;
  const empty = html`<p class="faint">${amongFriends ? NO_FRIENDS : EMPTY}</p>`;
  return html`
    <${Page} title=${TITLE}>
      <h1 class="unseen">${game.name}</h1>
      <${Poster} class="leaderboard" art="cup" title=${TITLE}>
        <${Choice} legend=${say("Game", "遊戲")} options=${options} value=${game.id} onChange=${show} />
        ${(hasPlayer() || amongFriends) && circles}
        ${board && (board.items.length ? html`<${Ranks} ...${board} />` : empty)}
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
