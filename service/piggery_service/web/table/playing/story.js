// Bots move within milliseconds, so updates queue here. Each one's events are told one by one on the
// table as it was, and then the new table is shown.
import { follow } from "../api/follow.js";
import { lookOf } from "../games/index.js";
import { useEffect, useRef, useState } from "../libraries.js";
import { complain } from "../parts/notices.js";

const LOG_LENGTH = 300;
const LONGEST_BACKLOG_MS = 8000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

class Teller {
  #queue = [];
  #story = { match: null, log: [], event: null };
  #timer = null;

  constructor(show) {
    this.show = show;
  }

  hear({ match, events, fresh }) {
    if (fresh) {
      this.#queue = [];
      this.#story = { match, log: events, event: null };
    } else {
      const { pause } = lookOf(match.game);
      for (const event of events) this.#queue.push({ event, ms: pause(event, event.seat === match.you) });
      this.#queue.push({ match, ms: 0 });
    }
    if (fresh || !this.#timer) this.tell();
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

/** The match as far as it has been told to `seat`: its `log`, and the `event` that is being told now. */
export function useStory(id, seat, games) {
  const [story, setStory] = useState({ match: null });
  const teller = useRef();
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const mine = (teller.current = new Teller(setStory));
    const fieldsOf = (game) => lookOf(game).fields(games.find((one) => one.id === game));
    follow({ id, seat, fieldsOf, signal, onUpdate: (update) => signal.aborted || mine.hear(update) })
      .catch(complain)
      .then(() => signal.aborted || setStory({ match: null, gone: true }));
    return () => {
      leaving.abort();
      mine.stop();
    };
  }, [id, seat]);
  return { ...story, skip: () => teller.current.tell(true) };
}
