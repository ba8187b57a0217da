// Matches to go back to, to join or to watch.
import { finishedMatches } from "../api/lists.js";
import { lookOf } from "../games/index.js";
import { listed, say, signed } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { ShowMore } from "../parts/page.js";
import { isTaken, nameOf } from "../parts/seat.js";
import { RATED } from "../parts/settings.js";
import { useLoaded } from "../parts/task.js";
import { moment } from "../parts/time.js";

const AT_FIRST = 3;
const MORE = 20;

export const isYourTurn = ({ toMove, you, hotSeat }) =>
  toMove.includes(you) || (hotSeat && toMove.length > 0);

/** A list that `load(count)` fetches, again whenever `renew` changes. Without `none`, it hides when empty. */
export function MatchList({ title, none, load, everyMs, renew, atFirst = AT_FIRST, games }) {
  const [count, setCount] = useState(atFirst);
  const { items, more } = useLoaded(() => load(count), [count, renew], everyMs) ?? { items: [] };
  if (!items.length && !none) return null;
  return html`<${List} ...${{ title, none, items, games }} onMore=${more && (() => setCount(count + MORE))} />`;
}

export const History = (props) =>
  html`<${MatchList} title=${say("Finished", "已結束")} load=${finishedMatches} ...${props} />`;

const newestFirst = (one, other) => other.updatedAt.localeCompare(one.updatedAt);

/** Every match in which it is the player's turn, then their invitations, and then their other open matches. */
export function OwnMatches({ matches, invitations, games }) {
  const [unfolded, setUnfolded] = useState(false);
  const due = matches.filter(isYourTurn).sort(newestFirst);
  const all = [
    ...due,
    ...invitations.map((match) => ({ ...match, invitation: true })),
    ...matches.filter((match) => !isYourTurn(match)).sort(newestFirst),
  ];
  const count = Math.max(AT_FIRST, due.length + Math.min(invitations.length, AT_FIRST));
  const items = unfolded ? all : all.slice(0, count);
  const onMore = items.length < all.length && (() => setUnfolded(true));
  const title = html`${say("Your matches", "你的對局")} <small>${all.length}</small>`;
  return html`<${List} class="own" ...${{ title, items, games, onMore }} />`;
}

const List = ({ title, none, items, games, onMore, class: look = "" }) => html`
  <section class="panel list ${look}">
    <h2>${title}</h2>
    ${!items.length && html`<p class="faint">${none}</p>`}
    <ul class="matches">${items.map((match) => html`<${Row} key=${match.id} match=${match} games=${games} />`)}</ul>
    ${onMore && html`<${ShowMore} onClick=${onMore} />`}
  </section>
`;

function Row({ match, games }) {
  const game = games.find(({ id }) => id === match.game);
  // A started match has no free seat, though a deleted player's seat has no id.
  const seated = match.turn ? match.seats : match.seats.filter(isTaken);
  const others = seated.filter(({ seat }) => match.hotSeat || seat !== match.you);
  const names = listed(others.map(({ seat }) => nameOf(match, seat)));
  const facts = [progress(match), rating(match), moment(match.finishedAt ?? match.updatedAt)];
  const [label, look = ""] = wayIn(match);
  return html`
    <li>
      <${Art} name=${lookOf(match.game).cover} />
      <div>
        <b>${[match.name ?? game?.name, names].filter(Boolean).join(" · ")}</b>
        <small>${facts.filter(Boolean).join(" · ")}</small>
      </div>
      <a class="button ${look}" href="#/match/${match.id}">${label}</a>
    </li>
  `;
}

const isOpenInvitation = ({ invitation, seats }) => invitation && !seats.every(isTaken);

function progress(match) {
  const { status, seats, turn, result, you, hotSeat } = match;
  if (isOpenInvitation(match)) return say("You are invited", "邀請你加入");
  if (match.invitation) return say("You were invited, but it is full", "曾邀請你，但已經坐滿了");
  const taken = seats.filter(isTaken).length;
  if (status === "WAITING")
    return say(`${taken} of ${seats.length} seated`, `${taken}／${seats.length} 人入座`);
  if (!result) return say(`Turn ${turn}`, `第 ${turn} 回合`);
  if (!result.winners.length) return say("No winner", "沒有贏家");
  if (result.winners.includes(you) && !hotSeat) return say("You won", "你贏了");
  const winners = listed(result.winners.map((seat) => nameOf(match, seat)));
  return say(`${winners} won`, `${winners} 獲勝`);
}

function rating({ rated, unratedReason, seats, you }) {
  if (unratedReason) return say("Not rated", "不計積分");
  const change = seats[you]?.ratingChange ?? null;
  return change === null ? rated && RATED.label : signed(change);
}

function wayIn(match) {
  if (isOpenInvitation(match)) return [say("Answer", "回覆"), "primary"];
  if (isYourTurn(match)) return [say("Your turn", "輪到你"), "primary"];
  if (match.you !== null) return [say("Open", "開啟")];
  return [match.turn || match.seats.every(isTaken) ? say("Watch", "觀戰") : say("Join", "加入")];
}
