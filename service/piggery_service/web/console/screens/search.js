// Finding a player by name, or a player or a match by an id or a link.
import { say } from "../../table/language.js";
import { html, useRef } from "../../table/libraries.js";
import { find } from "../api.js";
import { Problem, useAction } from "../parts/actions.js";
import { List } from "../parts/loading.js";
import { banOf, PlayerLink, Title, when } from "../parts/text.js";

/** The address of the player or the match whose id was pasted, or else that of a search by name. */
async function addressFor(typed) {
  const text = typed.normalize("NFKC").trim();
  const id = /(?:^|#\/\w+\/)([\w-]{8,})(?:\/|$)/.exec(text)?.[1];
  if (id && (await find("operatorPlayer", id))) return `#/player/${id}`;
  if (id && (await find("operatorMatch", id))) return `#/match/${id}`;
  return `#/search/${new URLSearchParams({ name: text })}`;
}

const row = (player) => html`
  <div>
    <p class="lead">
      <${PlayerLink} id=${player.id} name=${player.name} />
      ${player.automated && html`<span class="mark">${say("Automated", "程式玩家")}</span>`}
      ${player.banned && html`<span class="mark bad">${banOf(player)}</span>`}
    </p>
    <small>${say("Signed up ", "註冊於 ")}${when(player.createdAt)} · <code>${player.id}</code></small>
  </div>
`;

export function Search({ id: query }) {
  const name = new URLSearchParams(query).get("name") ?? "";
  const field = useRef();
  const { start, busy, problem } = useAction(async () => {
    location.hash = await addressFor(field.current.value);
  });
  const empty = name
    ? say("No player's name begins so, and nothing has that id.", "沒有名字以此開頭的玩家，也沒有這個 ID。")
    : say("There are no players yet.", "還沒有玩家。");
  return html`
    <${Title} text=${say("Players", "玩家")} />
    <search>
      <form class="panel row finder" onSubmit=${start}>
        <label class="entry">
          ${say("The start of a name, or the id of a player or a match", "名字的開頭，或玩家、對局的 ID")}
          <input ref=${field} type="search" maxlength="200" defaultValue=${name} />
        </label>
        <button class="button primary" aria-busy=${busy}>${say("Search", "搜尋")}</button>
        <${Problem} text=${problem} />
      </form>
    </search>
    <section class="panel stack">
      <h2>${name ? say("Found", "搜尋結果") : say("The newest players", "最新的玩家")}</h2>
      <${List} name="operatorPlayers" filter=${{ name }} row=${row} empty=${empty} />
    </section>
  `;
}
