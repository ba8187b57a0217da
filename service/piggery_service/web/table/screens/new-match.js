// The form that plans a match. Its games, seat counts and variants come from the catalogue.
import { createMatch, quickMatch } from "../api/lobby.js";
import { asPlayer, playerName } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { Check, Choice } from "../parts/choice.js";
import { NameField, NameInput } from "../parts/name-field.js";
import { complain } from "../parts/notices.js";
import { openMatch } from "../parts/page.js";
import { LEVELS } from "../parts/seat.js";
import { RATED, settingsOf } from "../parts/settings.js";
import { useTask } from "../parts/task.js";
import { Variants } from "./variants.js";

const MODES = {
  bots: { art: "bot", name: say("Bots", "對戰電腦"), go: say("Play", "開始遊戲") },
  friends: { art: "friends", name: say("Friends", "邀請朋友"), go: say("Get a link", "取得邀請連結") },
  quick: { art: "clock", name: say("Quick match", "快速配對"), go: say("Find players", "尋找玩家") },
  device: { art: "device", name: say("One device", "輪流同機"), go: say("Play", "開始遊戲") },
};
const CLOCKS = new Map([
  [null, say("None", "不限")],
  [30, say("30 s", "30 秒")],
  [60, say("1 min", "1 分鐘")],
  [120, say("2 min", "2 分鐘")],
  [300, say("5 min", "5 分鐘")],
  [86_400, say("1 day", "1 天")],
]);
// The first is the usual one.
const clocksFor = (mode) => (mode === "quick" ? [60, 30, 300, 86_400] : [null, 30, 120, 86_400]);
const HOST_STARTS = {
  label: say("I start the game", "由我按下開始"),
  text: say("Wait for me, even when every seat is taken.", "就算坐滿了，也等我按下開始。"),
};
const VISIBILITIES = [
  ["PRIVATE", say("Invited only", "僅限邀請")],
  ["PUBLIC", say("Anybody", "所有人")],
];
const USUAL = {
  mode: "bots",
  seats: 1,
  level: "NORMAL",
  visibility: "PRIVATE",
  rated: false,
  hostStarts: false,
  names: {},
};
// What was chosen for one game, or for one way to play, doesn't carry over to another.
const CLEARED_BY = { game: { options: null }, mode: { rated: false, hostStarts: false } };

/** At one device, the first player is whoever made the match. */
const usualName = (seat) => (seat ? say(`Player ${seat + 1}`, `玩家 ${seat + 1}`) : playerName());
const upTo = (count) => [...Array(count).keys()];

function carryOut({ game, mode, seats, level, visibility, turnSeconds, rated, hostStarts, names, options }) {
  if (mode === "quick") return quickMatch({ game: game.id, seats, rated, turnSeconds });
  const byMode = {
    bots: { bots: Array(seats - 1).fill(level) },
    friends: { visibility, rated, autoStart: !hostStarts },
    device: { hotSeat: true, names: upTo(seats).map((seat) => names[seat]?.trim() || usualName(seat)) },
  };
  const keyed = options && { [game.key]: options };
  return createMatch({ game: game.id, seats, turnSeconds, options: keyed, ...byMode[mode] });
}

/** The labels of the folded settings that are in force, so that none applies unseen. */
function foldedSettings({ game, mode, turnSeconds, rated, hostStarts, options }) {
  const variants = mode === "quick" ? {} : { [game.key]: options };
  const settings = settingsOf({ turnSeconds, rated, options: variants }, game);
  return [...settings, ...(hostStarts ? [HOST_STARTS] : [])].map(({ label }) => label).join(" · ");
}

export function NewMatch({ games }) {
  const [wishes, setWishes] = useState({ ...USUAL, game: games[0] });
  const [unfolded, setUnfolded] = useState(false);
  const [start, busy] = useTask();
  const { game, mode } = wishes;
  // The wished number of seats outlasts a look at a game that can't have it.
  const seats = Math.min(Math.max(wishes.seats, game.minSeats), game.maxSeats);
  const clocks = clocksFor(mode);
  const turnSeconds = clocks.includes(wishes.turnSeconds) ? wishes.turnSeconds : clocks[0];
  const plan = { ...wishes, seats, turnSeconds };
  const clockOptions = [...CLOCKS].filter(([seconds]) => clocks.includes(seconds));

  function amend(name, value) {
    setWishes({ ...wishes, [name]: value, ...CLEARED_BY[name] });
  }
  function submit(event) {
    event.preventDefault();
    const labels = Object.fromEntries(game.options.map(({ name, label }) => [name, label]));
    const create = () => asPlayer(() => carryOut(plan)).catch((refused) => complain(refused, labels));
    start(create, (match) => match && openMatch(match));
  }
  const field = (name) => ({ value: plan[name], onChange: (value) => amend(name, value) });
  const choice = (name, legend, options, look) =>
    html`<${Choice} key=${name} class=${look} legend=${legend} options=${options} ...${field(name)} />`;

  return html`
    <form class="new-match panel" onSubmit=${submit}>
      <${NameField} />
      ${choice("game", say("Game", "遊戲"), games.map(gameBox), "boxes")}
      ${choice("mode", say("Play with", "玩法"), Object.entries(MODES).map(modeBox), "modes")}
      <div class="row">
        ${choice("seats", say("Players", "人數"), seatCounts(game))}
        ${mode === "bots" && choice("level", say("Level", "難度"), Object.entries(LEVELS))}
        ${mode === "friends" && choice("visibility", say("Open to", "開放對象"), VISIBILITIES)}
      </div>
      ${mode === "device" && html`<${Names} seats=${seats} ...${field("names")} />`}
      <details onToggle=${({ target }) => setUnfolded(target.open)}>
        <summary>
          ${mode === "quick" ? say("Clock and rating", "計時與積分") : say("Clock and variants", "計時與變體規則")}
          ${" "}<b hidden=${unfolded}>${foldedSettings(plan)}</b>
        </summary>
        ${choice("turnSeconds", say("Time for a turn", "每回合時間"), clockOptions)}
        ${["friends", "quick"].includes(mode) && html`<${Check} ...${RATED} ...${field("rated")} />`}
        ${mode === "friends" && html`<${Check} ...${HOST_STARTS} ...${field("hostStarts")} />`}
        ${unfolded && mode !== "quick" && html`<${Variants} key=${game.id} game=${game} ...${field("options")} />`}
      </details>
      <div class="go">
        <button class="button primary big" aria-busy=${busy}>
          ${busy ? say("One moment…", "請稍候……") : MODES[mode].go}
        </button>
      </div>
    </form>
  `;
}

function Names({ seats, value: names, onChange }) {
  const input = (seat) => html`
    <${NameInput}
      aria-label=${usualName(seat)}
      placeholder=${usualName(seat)}
      value=${names[seat] ?? ""}
      onInput=${({ target }) => onChange({ ...names, [seat]: target.value })}
    />
  `;
  return html`
    <fieldset class="names">
      <legend>${say("Who plays with you?", "還有誰一起玩？")}</legend>
      ${upTo(seats).slice(1).map(input)}
    </fieldset>
  `;
}

function gameBox(game) {
  const { cover, pitch = game.text } = lookOf(game.id);
  return [game, html`<${Art} name=${cover} /><span><b>${game.name}</b><small>${pitch}</small></span>`];
}

const modeBox = ([mode, { art, name }]) => [mode, html`<${Art} name=${art} />${name}`];

const seatCounts = ({ minSeats, maxSeats }) =>
  upTo(maxSeats - minSeats + 1).map((more) => [minSeats + more, minSeats + more]);
