import { createMatch, quickMatch } from "../api/matches.js";
import { defaultOptions } from "../api/schema.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { Choice } from "../parts/choice.js";
import { complain } from "../parts/notices.js";
import { LEVELS } from "../parts/seat.js";

const MODES = {
  bots: { art: "bot", name: say("Bots", "對戰電腦"), go: say("Play", "開始遊戲") },
  friends: { art: "friends", name: say("Friends", "邀請朋友"), go: say("Get an invite link", "取得邀請連結") },
  quick: { art: "clock", name: say("Quick match", "快速配對"), go: say("Find players", "尋找玩家") },
  device: { art: "device", name: say("One device", "輪流同機"), go: say("Play", "開始遊戲") },
};
const CLOCKS = [
  [null, say("None", "不限")],
  [30, say("30 s", "30 秒")],
  [120, say("2 min", "2 分鐘")],
  [86_400, say("1 day", "1 天")],
];
const VISIBILITIES = [
  ["PRIVATE", say("Invited only", "僅限邀請")],
  ["PUBLIC", say("Anybody", "所有人")],
];

function open({ game, mode, seats, level, visibility, turnSeconds, options }) {
  if (mode === "quick") return quickMatch(game.id, seats);
  const byMode = { bots: { bots: Array(seats - 1).fill(level) }, friends: { visibility }, device: { hotSeat: true } };
  return createMatch({ game: game.id, seats, turnSeconds, options: options && { [game.key]: options }, ...byMode[mode] });
}

export function NewMatch({ games, enter, busy, children }) {
  const forGame = (game) => ({ game, seats: game.minSeats, options: null });
  const defaults = { mode: "bots", level: "NORMAL", visibility: "PRIVATE", turnSeconds: null, more: false };
  const [plan, setPlan] = useState({ ...defaults, ...forGame(games[0]) });
  const { game, mode } = plan;
  const amend = (changes) => setPlan((old) => ({ ...old, ...changes }));
  const field = (name) => ({ value: plan[name], onChange: (value) => amend({ [name]: value }) });

  function submit(event) {
    event.preventDefault();
    enter(() => open(plan));
  }

  const boxes = games.map((one) => [one, html`<${Box} game=${one} />`]);
  const modes = Object.entries(MODES).map(([key, { art, name }]) => [key, html`<${Art} name=${art} />${name}`]);
  const counts = Array.from({ length: game.maxSeats - game.minSeats + 1 }, (_, n) => Array(2).fill(game.minSeats + n));
  return html`<form class="new-match panel" onSubmit=${submit}>
    ${children}
    <${Choice} class="boxes" legend=${say("Game", "遊戲")} options=${boxes} value=${game} onChange=${(one) => amend(forGame(one))} />
    <${Choice} class="modes" legend=${say("Play with", "玩法")} options=${modes} ...${field("mode")} />
    <div class="row">
      <${Choice} legend=${say("Players", "人數")} options=${counts} ...${field("seats")} />
      ${mode === "bots" && html`<${Choice} legend=${say("Level", "難度")} options=${Object.entries(LEVELS)} ...${field("level")} />`}
      ${mode === "friends" &&
      html`<${Choice} legend=${say("Who may join and watch", "誰能加入和觀戰")} options=${VISIBILITIES} ...${field("visibility")} />`}
    </div>
    <details hidden=${mode === "quick"} onToggle=${(event) => amend({ more: event.target.open })}>
      <summary>${say("Clock and variants", "計時與變體規則")}</summary>
      <${Choice} legend=${say("Time for a turn", "每回合時間")} options=${CLOCKS} ...${field("turnSeconds")} />
      ${plan.more && html`<${Variants} key=${game.id} game=${game} ...${field("options")} />`}
    </details>
    <button class="button primary big" aria-busy=${busy}>${MODES[mode].go}</button>
  </form>`;
}

const Box = ({ game }) => html`
  <${Art} name=${lookOf(game.id).cover} />
  <span><b>${game.name}</b><small>${lookOf(game.id).pitch ?? game.text}</small></span>
`;

function Variants({ game, value, onChange }) {
  const [defaults, setDefaults] = useState(null);
  useEffect(() => void defaultOptions(game).then(setDefaults, complain), []);
  if (!defaults) return null;
  const options = value ?? defaults;
  function input(name) {
    const set = (chosen) => onChange({ ...options, [name]: chosen });
    const kind = typeof defaults[name];
    return kind === "boolean"
      ? html`<input type="checkbox" checked=${options[name]} onChange=${({ target }) => set(target.checked)} />`
      : html`<input
          type=${kind === "number" ? "number" : "text"}
          value=${options[name]}
          onChange=${({ target }) => set(kind === "number" ? target.valueAsNumber : target.value)}
        />`;
  }
  return game.options.map(
    ({ name, label, text }) => html`<label class="variant">${input(name)}<span><b>${label}</b><small>${text}</small></span></label>`,
  );
}
