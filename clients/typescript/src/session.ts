import { Observable } from "./observable.js";

/** Where the token and unanswered moves are kept. `localStorage` and React Native's AsyncStorage both fit. */
export interface Store {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

/** A store that lasts as long as the program does. */
export function memoryStore(): Store {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

export function defaultStore(): Store {
  try {
    if (typeof document !== "undefined" && localStorage) return localStorage;
  } catch {
    // A browser that blocks storage throws when `localStorage` is so much as named.
  }
  return memoryStore();
}

/** A token as it was pasted, without the spaces around it. */
export function cleanToken(given?: string | null): string | null {
  const token = given?.trim() || null;
  // A character that no header may hold would fail each request, and look like an outage.
  if (token && /[^ -~]/.test(token)) throw new TypeError("The token has a character that no token can have.");
  return token;
}

export interface SessionSnapshot {
  /** Undefined until the store has been read, and null if nobody is signed in. */
  token: string | null | undefined;
}

/** Who the caller is. */
export class Session extends Observable<SessionSnapshot> {
  readonly #store: Store;
  readonly #key: string;

  constructor(store: Store, key: string, token?: string) {
    super({ token });
    this.#store = store;
    this.#key = key;
    if (token) store.setItem(key, token);
  }

  /** The token. The store is read each time, since another tab may have signed in or out. */
  async token(): Promise<string | null> {
    const before = this.getSnapshot();
    const token = (await this.#store.getItem(this.#key)) || null;
    // A slow read must not undo a sign-in that has overtaken it.
    if (this.getSnapshot() === before && token !== before.token) this.publish({ token });
    return this.getSnapshot().token ?? null;
  }

  /** Acts with this token from now on, such as one that your own server got. Null forgets the token. */
  async setToken(token: string | null): Promise<void> {
    const trimmed = cleanToken(token);
    await (trimmed ? this.#store.setItem(this.#key, trimmed) : this.#store.removeItem(this.#key));
    this.publish({ token: trimmed });
  }

  protected override start(): void {
    // If the store fails, the next request reads it again and throws its error.
    this.token().catch(() => {});
  }
}
