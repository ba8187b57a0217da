import { html } from "../libraries.js";

/** One picture of art.svg, to be placed inside an <svg>. The games' codes are the pictures' names. */
export const Layer = ({ name, ...place }) =>
  html`<use href="/static/table/art.svg#${name.toLowerCase()}" ...${place} />`;

export const Art = ({ name, class: more = "" }) =>
  html`<svg class="art ${more}" viewBox="0 0 100 100" aria-hidden="true"><${Layer} name=${name} /></svg>`;

/** The names whose values are true, for a `class` attribute. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
