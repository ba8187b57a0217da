// Times, as people read them.
import { client } from "../api/client.js";
import { language, say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art, classes } from "./art.js";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** A length of time in the largest unit that gives it exactly, such as "2 minutes". */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0);
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}

/** The time of day if it is today, and else the day. */
export function moment(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, today ? { timeStyle: "short" } : { month: "short", day: "numeric" });
}

/** The whole seconds that are left until `time`. */
export function useSecondsUntil(time) {
  const left = Math.max(0, Math.floor((Date.parse(time) - client.now()) / 1000));
  const [, setTick] = useState(0);
  useEffect(() => {
    const ticking = setInterval(() => setTick((tick) => tick + 1), 500);
    return () => clearInterval(ticking);
  }, []);
  return left;
}

/** Whether `time` has come by the service's clock, which needs no connection. Null never comes. */
export function useHasCome(time) {
  const hasCome = () => Date.parse(time) <= client.now();
  const [, setCome] = useState(false);
  useEffect(() => {
    // A single long timer would be late after the device has slept.
    const watching = time && setInterval(() => setCome(hasCome() && time), 250);
    return () => clearInterval(watching);
  }, [time]);
  return hasCome();
}

export function Clock({ deadline }) {
  const left = useSecondsUntil(deadline);
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60)];
  return html`
    <span role="timer" class=${classes({ clock: true, short: left < 10 })}>
      <${Art} name="clock" />
      ${hours ? say(`${hours} h`, `${hours} 小時`) : `${minutes}:${String(left % 60).padStart(2, "0")}`}
    </span>
  `;
}
