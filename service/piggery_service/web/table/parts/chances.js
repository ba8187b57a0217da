// The review's chart: the chance of winning after each decision.
import { say } from "../language.js";
import { html } from "../libraries.js";
import { classes } from "./art.js";

/** `worst` has the places of the decisions that are marked. A tap picks a mark, or else the nearest decision. */
export function Chances({ title, decisions, worst, place, onPick }) {
  const last = decisions.length - 1;
  const across = (index) => (last ? (100 * index) / last : 50);
  const down = (chance) => 100 - 100 * chance;
  const points = decisions.map(({ chance }, index) => `${across(index)},${down(chance)}`).join(" ");
  const at = (index, chance) => ({ left: `${across(index)}%`, top: `${down(chance)}%` });
  const fall = (index) =>
    `M${across(index)} ${down(decisions[index].bestChance)}V${down(decisions[index].chance)}`;
  const mark = (index, number) => html`
    <b
      class="mark ${decisions[index].verdict} ${classes({ picked: index === place })}"
      style=${at(index, decisions[index].chance)}
      data-place=${index}
    >${number + 1}</b>
  `;
  function onClick({ target, currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Number(target.dataset.place ?? Math.round((last * (clientX - left)) / width)));
  }
  return html`
    <figure class="chart chances">
      <figcaption><b>${title}</b></figcaption>
      <div class="scale" aria-hidden="true"><span>100%</span><span>50%</span><span>0%</span></div>
      <div class="plot" aria-hidden="true" onClick=${onClick}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
          <polygon points="${across(0)},100 ${points} ${across(last)},100" />
          <polyline points=${points} />
          <path class="now" d="M${across(place)} 0v100" />
          <path class="fall" d=${worst.map(fall).join("")} />
        </svg>
        <i class="dot" style=${at(place, decisions[place].chance)} />
        ${worst.map(mark)}
      </div>
      <div class="ends" aria-hidden="true"><span>${say("Start", "開始")}</span><span>${say("End", "結束")}</span></div>
    </figure>
  `;
}
