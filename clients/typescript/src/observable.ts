/** A value that changes. `subscribe` and `getSnapshot` are what React's `useSyncExternalStore` takes. */
export class Observable<Snapshot> {
  #snapshot: Snapshot;
  readonly #listeners = new Set<() => void>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** The present value. It is the same object until something changes. */
  readonly getSnapshot = (): Snapshot => this.#snapshot;

  /** Calls the listener after each change, until the returned function is called. */
  readonly subscribe = (listener: () => void): (() => void) => {
    const entry = () => listener();
    this.#listeners.add(entry);
    if (this.#listeners.size === 1) this.start();
    return () => {
      if (this.#listeners.delete(entry) && this.#listeners.size === 0) this.stop();
    };
  };

  /** Runs when the first listener comes. */
  protected start(): void {}

  /** Runs when the last listener goes. */
  protected stop(): void {}

  protected publish(changes: Partial<Snapshot>): void {
    this.#snapshot = { ...this.#snapshot, ...changes };
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) callSafely(listener);
    }
  }
}

/** Reports an error in an app's callback as uncaught, so that it can't pass for a failure of the service. */
export function callSafely(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}
