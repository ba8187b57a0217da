import { Aborted, isRefused, type Refused, Unreachable } from "./errors.js";
import { Observable } from "./observable.js";
import { anyAborted, onAbort, pause } from "./signals.js";

type Trouble = Refused | Unreachable;

export interface ConnectionSnapshot {
  /** False while a request or a stream is being tried again, unless only a rate limit holds it up. */
  online: boolean;
  /** Why something is being tried again, or null. */
  error: Trouble | null;
}

export interface RetryOptions {
  signal?: AbortSignal;
  /** For how long to go on trying. By default there is no end. */
  seconds?: number;
  /** The longest `Retry-After` of a 429 that is waited out. */
  longestRateLimit?: number;
}

const PAGE_EVENTS = ["online", "offline", "visibilitychange", "pageshow"];
// NOT_READY means that the service is at work on a review, so it is waited for this many times as long.
const PATIENCE_FOR_WORK = 10;
const isRateLimit = (error: unknown) => isRefused(error) && error.status === 429;

/** Tries things again until the service answers, and knows meanwhile why it doesn't. */
export class Connection extends Observable<ConnectionSnapshot> {
  readonly #troubles = new Map<object, Trouble>();
  readonly #closing = new AbortController();
  #waking = new AbortController();

  constructor() {
    super({ online: true, error: null });
    if (typeof document === "undefined") return;
    const wake = () => this.wake();
    for (const type of PAGE_EVENTS) addEventListener(type, wake);
    onAbort([this.closed], () => {
      for (const type of PAGE_EVENTS) removeEventListener(type, wake);
    });
  }

  /** Aborts when the client is closed. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** Aborts at the next `wake`. */
  get woken(): AbortSignal {
    return this.#waking.signal;
  }

  /** Ends every back-off and reopens every stream. A page does this itself when it or its network returns. */
  wake(): void {
    const waking = this.#waking;
    this.#waking = new AbortController();
    waking.abort();
  }

  close(): void {
    this.#closing.abort();
  }

  /** The attempt's result, once it has one. An attempt that lasts calls `connected` when it is through. */
  async retry<Result>(
    attempt: (connected: () => void) => Promise<Result>,
    { signal, seconds = Infinity, longestRateLimit = Infinity }: RetryOptions = {},
  ): Promise<Result> {
    const signals = [signal, this.closed];
    const began = Date.now();
    let failures = 0;
    const connected = () => {
      failures = 0;
      this.#note(signals, null);
    };
    try {
      while (!anyAborted(signals)) {
        const { woken } = this;
        try {
          return await attempt(connected);
        } catch (error) {
          if (anyAborted(signals)) break;
          if (!mayPass(error, longestRateLimit)) throw error;
          const asked = isRefused(error) ? (error.problem.retryAfter ?? 0) * 1000 : 0;
          const isAtWork = isRefused(error, "NOT_READY");
          if (Date.now() + asked >= began + seconds * 1000 * (isAtWork ? PATIENCE_FOR_WORK : 1)) throw error;
          // A review that takes long is no outage.
          this.#note(signals, isAtWork ? null : error);
          // The chance keeps a restarted server from meeting all of its clients at once.
          const backOff = Math.min(250 * 2 ** failures++, 4000) * (0.5 + Math.random() / 2);
          await Promise.all([pause(asked, signals), pause(backOff, [...signals, woken])]);
        }
      }
      throw new Aborted("The call was aborted, or the client was closed.");
    } finally {
      connected();
    }
  }

  #note(task: object, error: Trouble | null): void {
    if (error) this.#troubles.set(task, error);
    else if (!this.#troubles.delete(task)) return;
    const troubles = [...this.#troubles.values()];
    const outage = troubles.find((trouble) => !isRateLimit(trouble));
    this.publish({ online: !outage, error: outage ?? troubles[0] ?? null });
  }
}

/** Whether the same request may succeed soon. A full store stays full until its operator acts. */
function mayPass(error: unknown, longestRateLimit: number): error is Trouble {
  if (!isRefused(error)) return error instanceof Unreachable;
  if (error.status === 429) return (error.problem.retryAfter ?? Infinity) <= longestRateLimit;
  return error.status === 408 || (error.status >= 500 && error.code !== "STORE_FULL");
}
