import { client } from "../api/client.js";
import { html, Unreachable } from "../libraries.js";

/** Put art.svg into the page, so that no picture needs the network again. */
export async function loadArt() {
  // Unlike DOMParser, a request may make a document under the page's Trusted Types policy.
  const fetchArt = () =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("GET", "/static/table/art.svg");
      request.timeout = 15_000;
      request.onloadend = () => {
        const sheet = request.status === 200 && request.responseXML?.documentElement;
        if (sheet) resolve(sheet);
        else reject(new Unreachable("The pictures did not load."));
      };
      request.send();
    });
  document.body.append(await client.connection.retry(fetchArt));
}

/** One picture of art.svg, to be placed inside an <svg>. The games' codes are the pictures' names. */
export const Layer = ({ name, ...place }) => html`<use href="#${name.toLowerCase()}" ...${place} />`;

export const Art = ({ name, class: more = "" }) =>
  html`<svg class="art ${more}" viewBox="0 0 100 100" aria-hidden="true"><${Layer} name=${name} /></svg>`;

/** The names whose values are true, for a `class` attribute. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
