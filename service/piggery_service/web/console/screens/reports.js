// What players have reported. The console opens with the reports that nobody has dealt with.
import { say } from "../../table/language.js";
import { html, useState } from "../../table/libraries.js";
import { Choice } from "../../table/parts/choice.js";
import { call, find } from "../api.js";
import { Action } from "../parts/actions.js";
import { List, useLoad } from "../parts/loading.js";
import { PlayerLink, Title, when } from "../parts/text.js";

const REASONS = {
  NAME: say("An offensive name", "名字不雅"),
  CHEATING: say("Cheating", "作弊"),
  STALLING: say("Stalling", "故意拖延"),
  OTHER: say("Something else", "其他"),
};
const KINDS = [
  [false, say("Open", "待處理")],
  [true, say("Resolved", "已處理")],
];

export function Reports() {
  const [resolved, setResolved] = useState(false);
  const empty = resolved
    ? say("No report has been resolved yet.", "還沒有已處理的檢舉。")
    : say("There are no open reports.", "沒有待處理的檢舉。");
  return html`
    <${Title} text=${say("Reports", "檢舉")} />
    <section class="panel stack">
      <${Choice} legend=${say("Show", "顯示")} options=${KINDS} value=${resolved} onChange=${setResolved} />
      <${ReportList} key=${resolved} filter=${{ resolved }} empty=${empty} />
    </section>
  `;
}

export const ReportList = (list) =>
  html`<${List} name="operatorReports" row=${(report) => html`<${Report} listed=${report} />`} ...${list} />`;

/** A link to a player under their present name, which a report doesn't hold. */
function Person({ id }) {
  const { value } = useLoad(() => find("operatorPlayer", id), [id]);
  return html`<${PlayerLink} id=${id} name=${value?.name ?? say("a player", "一位玩家")} />`;
}

/** A report keeps its place when it is resolved, so that a slip can be undone at once. */
function Report({ listed }) {
  const [report, setReport] = useState(listed);
  const { id, playerId, playerName, matchId, resolved } = report;
  const toggle = () => call("operatorChangeReport", { id, resolved: !resolved }).then(setReport);
  return html`
    <div>
      <p class="lead">
        ${playerName ? html`<${PlayerLink} id=${playerId} name=${playerName} />` : html`<${Person} id=${playerId} />`}
        <span class="mark">${REASONS[report.reason] ?? report.reason}</span>
        ${resolved && html`<span class="mark good">${say("Resolved", "已處理")} ${when(report.resolvedAt)}</span>`}
      </p>
      <small>${say("Reported by ", "檢舉人：")}<${Person} id=${report.reporterId} /> · ${when(report.createdAt)}</small>
    </div>
    <div class="row">
      ${matchId && html`<a class="button" href="#/match/${matchId}">${say("See the match", "查看對局")}</a>`}
      <${Action} task=${toggle}>${resolved ? say("Open again", "重新開啟") : say("Resolve", "標為已處理")}<//>
    </div>
  `;
}
