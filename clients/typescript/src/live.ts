import { Observable } from "./observable.js";
import { anyAborted, onAbort } from "./signals.js";
import type { Transport } from "./transport.js";

export interface LiveSnapshot {
  /** Why following has stopped, such as the refusal `NOT_FOUND`. An outage is no error: it is waited out. */
  error: Error | null;
}

/** A view that follows a stream while it has listeners, and starts again when the session's token changes. */
export abstract class Live<Snapshot extends LiveSnapshot> extends Observable<Snapshot> {
  #following?: AbortController;
  #unsubscribe?: () => void;

  constructor(
    protected readonly transport: Transport,
    snapshot: Snapshot,
  ) {
    super(snapshot);
  }

  protected abstract follow(signal: AbortSignal): Promise<void>;

  protected override start(): void {
    const { session } = this.transport;
    let { token } = session.getSnapshot();
    this.#unsubscribe = session.subscribe(() => {
      const before = token;
      token = session.getSnapshot().token;
      if (before !== undefined && before !== token) this.restart();
    });
    this.restart();
  }

  protected override stop(): void {
    this.#unsubscribe?.();
    this.#following?.abort();
  }

  protected restart(): void {
    this.#following?.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    if (this.getSnapshot().error) this.publish({ error: null } as Partial<Snapshot>);
    this.follow(signal).catch((error) => {
      if (!anyAborted([signal, this.transport.connection.closed]))
        this.publish({ error } as Partial<Snapshot>);
    });
  }

  /** Yields whatever `take` has after each change, until the signal aborts or the client is closed. */
  protected async *iterate<Value>(
    take: () => Value | null,
    signal?: AbortSignal,
  ): AsyncGenerator<Value, void> {
    const signals = [signal, this.transport.connection.closed];
    let wake = () => {};
    const unsubscribe = this.subscribe(() => wake());
    const unlisten = onAbort(signals, () => wake());
    try {
      while (!anyAborted(signals)) {
        const value = take();
        const { error } = this.getSnapshot();
        if (value) yield value;
        else if (error) throw error;
        else {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
      }
    } finally {
      unlisten();
      unsubscribe();
    }
  }
}
