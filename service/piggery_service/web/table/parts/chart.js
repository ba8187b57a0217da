// A line for each seat over the course of a match.
import { say } from "../language.js";
import { html } from "../libraries.js";
import { nameOf } from "./seat.js";

/** The next round figure, so that the top of the chart and half of it are easy to read. */
function ceiling(value) {
  const step = value > 200 ? 100 : 20;
  return Math.max(step, Math.ceil(value / step) * step);
}

/**
 * `values` has a number for each seat at each step, and `place` is the step that is marked.
 * `periods` has a `label` for each stretch of the match, and the step that it starts `at`.
 */
export function Chart({ match, title, values, periods, place }) {
  const top = ceiling(Math.max(...values.flat()));
  const across = (step) => (100 * step) / Math.max(1, values.length - 1);
  const points = (seat) =>
    values.map((row, step) => `${across(step)},${100 - (100 * row[seat]) / top}`).join(" ");
  const line = ({ seat }) => html`<polyline class="seat-${seat}" points=${points(seat)} />`;
  const period = ({ label, at }) =>
    html`<span class="period" style=${{ left: `${across(at)}%` }}>${label}</span>`;
  const figure = ({ seat }) => html`
    <li class="seat-${seat}">
      <bdi>${nameOf(match, seat)}${say(":", "：")}</bdi> <b>${values[place][seat]}</b>
    </li>
  `;
  return html`
    <figure class="chart panel">
      <figcaption><b>${title}</b><ul>${match.seats.map(figure)}</ul></figcaption>
      <div class="scale" aria-hidden="true"><span>${top}</span><span>${top / 2}</span><span>0</span></div>
      <div class="plot" aria-hidden="true">
        ${periods.map(period)}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
          ${match.seats.map(line)}
          <path class="now" d="M${across(place)} 0v100" />
        </svg>
      </div>
    </figure>
  `;
}
