// Bots move within milliseconds, so updates queue here. Each one's events are told one by one on the
// table as it was, and then the new table is shown.
import { client } from "../api/client.js";
import { lookOf } from "../games/index.js";
import { useEffect, useMemo, useRef, useState } from "../libraries.js";
import { complain } from "../parts/notices.js";
import { useSnapshot } from "../parts/task.js";
import { retell, reworded } from "./events.js";

const VERSIONS_OF_HISTORY = 100;
const LOG_LENGTH = 300;
const LONGEST_BACKLOG_MS = 8000;
// What the events that every game has are shown for. The others' times come from the game's look.
const PAUSES = { TIMED_OUT: 1500, RESIGNED: 1800 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** For how many milliseconds an event is shown. What players did themselves is no news to them. */
export const pauseFor = (match, event) =>
  PAUSES[event.type] ?? lookOf(match.game).pause(event, event.seat === match.you && !event.byClock);

class Teller {
  #queue = [];
  #story = { match: null, log: [], event: null };
  #timer = null;

  constructor(show) {
    this.show = show;
  }

  hear(update) {
    const { reset } = update;
    const events = retell(update.match, update.events);
    const relabelled = (move) => ({ ...move, label: reworded(update.match, { ...move, text: move.label }) });
    const match = { ...update.match, legalCommands: update.match.legalCommands.map(relabelled) };
    if (reset) {
      this.#queue = [];
      this.#story = { match, log: events, event: null };
    } else {
      for (const event of events) this.#queue.push({ event, ms: pauseFor(match, event) });
      this.#queue.push({ match, ms: 0 });
    }
    if (reset || !this.#timer) this.tell();
  }

  /** Go on to the next pause, or with `skip` to the end. */
  tell(skip = calm.matches || document.hidden) {
    this.stop();
    const backlog = this.#queue.reduce((sum, { ms }) => sum + ms, 0);
    const story = { ...this.#story, event: null };
    while (this.#queue.length && !story.event) {
      const { match, event, ms } = this.#queue.shift();
      if (match) story.match = match;
      else story.log = [...story.log, event].slice(-LOG_LENGTH);
      if (event?.emote) story.emote = event;
      if (ms && !skip && story.match.state) {
        story.event = event;
        this.#timer = setTimeout(() => this.tell(), ms * Math.min(1, LONGEST_BACKLOG_MS / backlog));
      }
    }
    this.show((this.#story = story));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}

/**
 * The match as far as it has been told to `seat`: its `log`, the `event` that is being told now, and
 * the latest `emote`. A new `visit` starts again, which a spectator who has taken a seat needs.
 */
export function useStory(id, seat, visit) {
  const live = useMemo(() => client.liveMatch(id, { seat, history: VERSIONS_OF_HISTORY }), [id, seat, visit]);
  const { error } = useSnapshot(live);
  const [story, setStory] = useState({ match: null });
  const teller = useRef();
  useEffect(() => {
    const mine = (teller.current = new Teller(setStory));
    const unsubscribe = live.onUpdate((update) => mine.hear(update));
    return () => {
      unsubscribe();
      mine.stop();
    };
  }, [live]);
  useEffect(() => void (error && error.code !== "NOT_FOUND" && complain(error)), [error]);
  return { ...story, live, error, skip: () => teller.current.tell(true) };
}
