// Reading from the service: what a screen shows meanwhile, and when it fails.
import { say } from "../../table/language.js";
import { html, useEffect, useState } from "../../table/libraries.js";
import { call, explain } from "../api.js";
import { Action, Problem } from "./actions.js";

const PAGE_SIZE = 20;

/** The `value` that `load` gives, or its `error`. It runs again when `inputs` change, and on `reload()`. */
export function useLoad(load, inputs) {
  const [outcome, setOutcome] = useState({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let outdated = false;
    load().then(
      (value) => outdated || setOutcome({ value }),
      (error) => outdated || setOutcome({ error }),
    );
    return () => {
      outdated = true;
    };
  }, [round, ...inputs]);
  return { ...outcome, reload: () => setRound((last) => last + 1) };
}

/** Shows what `useLoad` gave, through the function that is its child. */
export function Loading({ of: { value, error, reload }, children }) {
  if (error) {
    return html`<div class="row">
      <${Problem} text=${explain(error)} />
      <button class="button" onClick=${reload}>${say("Try again", "再試一次")}</button>
    </div>`;
  }
  return value === undefined ? html`<p class="faint">${say("Loading…", "載入中……")}</p>` : children(value);
}

/** A paged list of the operation `name`. `row` draws an item, and `empty` stands for a list without any. */
export function List({ name, filter, row, empty }) {
  async function readOn({ items, nextCursor }) {
    const page = await call(name, { ...filter, limit: PAGE_SIZE, cursor: nextCursor });
    const longer = { items: [...items, ...page.items], nextCursor: page.nextCursor };
    // A page may be empty and still not be the last.
    return page.items.length || !page.nextCursor ? longer : readOn(longer);
  }
  const first = useLoad(() => readOn({ items: [] }), [JSON.stringify(filter)]);
  const [extended, setExtended] = useState();
  function show(firstPage) {
    const list = extended?.firstPage === firstPage ? extended : firstPage;
    if (!list.items.length) return html`<p class="faint">${empty}</p>`;
    const showMore = async () => setExtended({ ...(await readOn(list)), firstPage });
    return html`
      <ul class="entries">${list.items.map((item) => html`<li key=${item.id}>${row(item)}</li>`)}</ul>
      ${list.nextCursor && html`<${Action} task=${showMore}>${say("Show more", "顯示更多")}<//>`}
    `;
  }
  return html`<${Loading} of=${first}>${show}<//>`;
}
