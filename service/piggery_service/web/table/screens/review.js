// The review of a finished match: where a seat's chance of winning fell, and what would have been better.
import { readReview } from "../api/finished.js";
import { readMatch } from "../api/matches.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { Chances } from "../parts/chances.js";
import { Missing, Page, Poster } from "../parts/page.js";
import { nameOf } from "../parts/seat.js";
import { useLoaded } from "../parts/task.js";
import { reworded } from "../playing/events.js";
import { ownSeat, pastFrames, pastTable } from "../playing/past.js";
import { SeenBy, useAddress } from "./replay.js";

const TITLE = say("Review", "檢討");
const MOST_MARKS = 5;
const VERDICTS = {
  BEST: say("The best move!", "最好的一步！"),
  GOOD: say("A good move", "不錯的一步"),
  MISTAKE: say("A little slip", "小失誤"),
  BLUNDER: say("A big slip", "大失誤"),
};

const isSlip = ({ verdict }) => verdict === "MISTAKE" || verdict === "BLUNDER";

/** The places of the few decisions that gave away most, in the order in which they were made. */
function worstOf(decisions) {
  const loss = (place) => decisions[place].bestChance - decisions[place].chance;
  const weight = (place) => loss(place) + Number(decisions[place].verdict === "BLUNDER");
  const slips = [...decisions.keys()].filter((place) => isSlip(decisions[place]));
  const worst = slips.sort((one, other) => weight(other) - weight(one)).slice(0, MOST_MARKS);
  return worst.sort((one, other) => one - other);
}

async function load(id, chosenSeat) {
  const match = await readMatch(id);
  if (!match?.result) return { match, chosenSeat };
  const seat = match.seats[chosenSeat]?.seat ?? ownSeat(match);
  const [decisions, frames] = await Promise.all([readReview(match, seat), pastFrames(match, seat)]);
  return { match, chosenSeat, seat, decisions, frames, worst: worstOf(decisions) };
}

/** `#/review/ID`, which may go on with the decision and the seat, as in `/move=3&seat=1`. */
export function Review({ id, more, games }) {
  const asked = new URLSearchParams(more);
  const [chosenSeat, setSeat] = useState(asked.get("seat"));
  const [chosenPlace, setPlace] = useState(Number.parseInt(asked.get("move"), 10) - 1);
  const loaded = useLoaded(
    () => load(id, chosenSeat).catch((refused) => ({ refused, chosenSeat })),
    [chosenSeat],
  );
  const ready = loaded && loaded.chosenSeat === chosenSeat;
  const { match, seat, decisions, worst, refused } = ready ? loaded : {};
  const wanted = Number.isNaN(chosenPlace) ? (worst?.[0] ?? 0) : chosenPlace;
  const place = Math.max(0, Math.min(wanted, decisions?.length - 1));
  useAddress(decisions && `#/review/${id}/move=${place + 1}&seat=${seat}`);
  if (!ready) return html`<${Working} />`;
  if (!decisions) {
    const why = match
      ? say("There is one once the match is over.", "對局結束後才能檢討。")
      : say("The match has gone, or you can't see it.", "對局已經不在了，或是你無法查看。");
    return html`<${Missing} title=${say("There is no review here", "這裡沒有檢討")} why=${refused?.message ?? why} />`;
  }
  function chooseSeat(chosen) {
    setSeat(chosen);
    setPlace(Number.NaN);
  }
  // Words about the viewer's own seat say "you", and those about any other use its name.
  const name = seat === match.you && !match.hotSeat ? null : nameOf(match, seat);
  const footer = html`
    <div class="row">
      <${SeenBy} label=${say("Moves of", "看誰的")} match=${match} seat=${seat} onChange=${chooseSeat} />
      <a class="button" href="#/match/${id}">${say("Back to the result", "回到結果")}</a>
    </div>
  `;
  const none = say("There was no move to look at.", "沒有可以檢討的步數。");
  return html`
    <${Page} class=${decisions.length ? "review" : ""} title=${TITLE}>
      <h1 class="unseen">${TITLE}</h1>
      ${
        decisions.length
          ? html`<${Lesson} review=${loaded} ...${{ name, place, setPlace, games }}>${footer}<//>`
          : html`<${Poster} class="replay" art="clean" title=${none}>${footer}<//>`
      }
    <//>
  `;
}

const Working = () => html`
  <${Page} title=${TITLE}>
    <h1 class="unseen">${TITLE}</h1>
    <${Poster} art="bot" title=${say("Looking at every move…", "正在研究每一步……")}>
      <p role="status">${say("A long game can take a little while.", "比較長的對局要等一下下。")}</p>
    <//>
  <//>
`;

// On a phone, the starred piece may lie far below the words.
const showStar = () =>
  (document.querySelector(".better") ?? document.querySelector(".game")).scrollIntoView({ block: "center" });

function Lesson({ review, name, place, setPlace, games, children }) {
  const { match, seat, decisions, frames, worst } = review;
  const decision = decisions[place];
  const { Board, aimOf = () => ({}) } = lookOf(match.game);
  const before = frames.findLastIndex(({ version }) => version < decision.version);
  const table = {
    ...pastTable(review, Math.max(before, 0), games),
    better: decision.best.map((code) => aimOf(code, seat)),
  };
  const words = (codes, labels) =>
    codes.map((code, n) => reworded(match, { text: labels[n], aim: aimOf(code, seat) }));
  const step = (art, label, by) => html`
    <button class="button icon" aria-label=${label} title=${label} disabled=${!decisions[place + by]} onClick=${() => setPlace(place + by)}>
      <${Art} name=${art} />
    </button>
  `;
  const slip = (index, number) => html`
    <button
      class="mark ${decisions[index].verdict}"
      aria-label=${say(`Slip ${number + 1}`, `失誤 ${number + 1}`)}
      aria-pressed=${index === place}
      onClick=${() => setPlace(index)}
    >${number + 1}</button>
  `;
  const title = name
    ? say(`${name}'s chance to win`, `${name} 的獲勝機會`)
    : say("Your chance to win", "你的獲勝機會");
  return html`
    <div class="lesson">
      <section class="panel">
        <${Chances} onPick=${setPlace} ...${{ title, decisions, worst, place }} />
        <div class="row slips">
          <b>${worst.length ? say("Learn from:", "看看失誤：") : say("No slips. Well played!", "沒有失誤，玩得真好！")}</b>
          ${worst.map(slip)}
        </div>
      </section>
      <section class="panel verdict ${decision.verdict}">
        <div class="controls">
          ${step("back", say("One move back", "上一步"), -1)}
          <h2>
            <small>${say(`Move ${place + 1} of ${decisions.length}`, `第 ${place + 1}／${decisions.length} 步`)}</small>
            ${VERDICTS[decision.verdict]}
          </h2>
          ${step("forward", say("One move on", "下一步"), 1)}
        </div>
        <${Comparison} decision=${decision} name=${name} words=${words} />
      </section>
    </div>
    <div class="match replay">
      <div class="board">
        <p class="faint">
          ${say("The table before this move. A star ★ shows the best move.", "這是走這一步之前的牌桌，星星 ★ 是最好的走法。")}
          <button class="quiet" onClick=${showStar}>${say("Show me", "帶我去看")}</button>
        </p>
        <${Board} table=${table} />
        ${children}
      </div>
    </div>
  `;
}

function Comparison({
  decision: { codes, labels, chance, best, bestLabels, bestChance, verdict },
  name,
  words,
}) {
  const played = name ? say(`${name} played`, `${name} 的走法`) : say("You played", "你的走法");
  const better =
    verdict === "GOOD" ? say("★ A little better", "★ 稍微更好") : say("★ Better", "★ 更好的走法");
  return html`
    <div class="options" aria-live="polite">
      <${Option} title=${played} steps=${words(codes, labels)} chance=${chance} />
      ${verdict !== "BEST" && html`<${Option} class="best" title=${better} steps=${words(best, bestLabels)} chance=${bestChance} />`}
    </div>
  `;
}

/** A chance as a count of games, which is easier to picture than a percentage. */
function inGames(chance) {
  if (chance === 1) return say("Wins right away!", "馬上就贏了！");
  const games = Math.min(99, Math.round(100 * chance));
  if (!games) return say("Hardly ever wins", "幾乎贏不了");
  return say(`Wins about ${games} of 100 games`, `玩 100 場大約贏 ${games} 場`);
}

function Option({ title, steps, chance, class: look = "" }) {
  // A step that is repeated is written once, with its count.
  const runs = [];
  for (const text of steps) {
    if (runs.at(-1)?.text === text) runs.at(-1).count += 1;
    else runs.push({ text, count: 1 });
  }
  return html`
    <div class="option ${look}">
      <h3>${title}</h3>
      <ul>${runs.map(({ text, count }) => html`<li>${text}${count > 1 && ` ×${count}`}</li>`)}</ul>
      <span class="bar" style=${{ "--chance": `${100 * chance}%` }} />
      <small>${inGames(chance)}</small>
    </div>
  `;
}
