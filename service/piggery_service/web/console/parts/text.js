// Headings, names and times.
import { language, say } from "../../table/language.js";
import { html, useLayoutEffect, useRef } from "../../table/libraries.js";

/** A screen's heading. It takes the focus, so that the keyboard and a screen reader start from it. */
export function Title({ text }) {
  const heading = useRef();
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current.focus();
  }, []);
  useLayoutEffect(() => {
    document.title = `${text} · ${say("piggery console", "piggery 管理台")}`;
  }, [text]);
  return html`<h1 ref=${heading} tabindex="-1"><bdi>${text}</bdi></h1>`;
}

export const PlayerLink = ({ id, name }) => html`<a href="#/player/${id}"><bdi>${name}</bdi></a>`;

/** A day and a time, in the reader's own time zone. */
export const when = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const banOf = ({ bannedUntil }) =>
  bannedUntil
    ? say(`Banned until ${when(bannedUntil)}`, `停權至 ${when(bannedUntil)}`)
    : say("Banned for good", "永久停權");

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

/** A length of time, roughly, such as "2.5 hours". */
export function lasting(ms) {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? UNITS.at(-1);
  return (ms / size).toLocaleString(language, {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  });
}

export const STATUSES = {
  WAITING: say("Waiting for players", "等待玩家"),
  PLAYING: say("Running", "進行中"),
  FINISHED: say("Finished", "已結束"),
  CANCELLED: say("Cancelled", "已取消"),
};

export const gameName = (games, id) => games.find((game) => game.id === id)?.name ?? id;
