// Today's figures, and a chart of the last 30 days.
import { language, say } from "../../table/language.js";
import { html, useState } from "../../table/libraries.js";
import { Choice } from "../../table/parts/choice.js";
import { call } from "../api.js";
import { Loading, useLoad } from "../parts/loading.js";
import { Title } from "../parts/text.js";

const MEASURES = Object.entries({
  matchesStarted: say("Matches started", "開始的對局"),
  matchesFinished: say("Matches finished", "結束的對局"),
  newPlayers: say("New players", "新玩家"),
  reports: say("New reports", "新檢舉"),
});

const figure = (number) => number.toLocaleString(language);
const dayOf = ({ date }) =>
  new Date(date).toLocaleDateString(language, { month: "short", day: "numeric", timeZone: "UTC" });
const tile = (label, number) => html`<div class="panel"><dt>${label}</dt><dd>${figure(number)}</dd></div>`;

export function Figures() {
  const figures = useLoad(() => call("operatorFigures", { days: 30 }), []);
  const show = ({ today, days, players, openReports }) => html`
    <dl class="tiles">
      ${MEASURES.map(([name, label]) => tile(label, today[name]))}
      ${tile(say("Open reports", "待處理的檢舉"), openReports)}
      ${tile(say("Players in all", "玩家總數"), players)}
    </dl>
    <${History} days=${days} />
  `;
  return html`
    <div>
      <${Title} text=${say("Today", "今日")} />
      <small>${say("A day begins at midnight UTC.", "每天從 UTC 午夜起算。")}</small>
    </div>
    <${Loading} of=${figures}>${show}<//>
  `;
}

function History({ days }) {
  const [measure, setMeasure] = useState(MEASURES[0][0]);
  // The top of the scale is even, so that its middle is a whole number too.
  const top = 2 * Math.ceil(Math.max(1, ...days.map((day) => day[measure])) / 2);
  const bar = (day) =>
    html`<span title="${dayOf(day)}: ${figure(day[measure])}" style=${{ height: `${(100 * day[measure]) / top}%` }} />`;
  const row = (day) =>
    html`<tr><th scope="row">${dayOf(day)}</th>${MEASURES.map(([name]) => html`<td>${figure(day[name])}</td>`)}</tr>`;
  const legend = say("The last 30 days", "最近 30 天");
  return html`<section class="panel stack">
    <${Choice} legend=${legend} options=${MEASURES} value=${measure} onChange=${setMeasure} />
    <div class="bar-chart" aria-hidden="true">
      <div class="scale">${[top, top / 2, 0].map((number) => html`<span>${figure(number)}</span>`)}</div>
      <div class="days">${days.map(bar)}</div>
      <small>${[days[0], days[days.length >> 1], days.at(-1)].map((day) => html`<span>${dayOf(day)}</span>`)}</small>
    </div>
    <details>
      <summary>${say("As a table", "以表格顯示")}</summary>
      <table class="sheet numbers">
        <thead><tr><th>${say("Day", "日期")}</th>${MEASURES.map(([, label]) => html`<th>${label}</th>`)}</tr></thead>
        <tbody>${days.map(row).reverse()}</tbody>
      </table>
    </details>
  </section>`;
}
