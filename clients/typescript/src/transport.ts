// Operations by name, with the session's token, idempotency keys and retries.
import type { Connection, RetryOptions } from "./connection.js";
import { isRefused, Unreachable } from "./errors.js";
import { routes } from "./generated/routes.js";
import { type Fetch, fetchEvents, fetchJson, type HttpRequest, type Route, requestFor } from "./http.js";
import type { Session } from "./session.js";
import { anyAborted, pause, withWatchdog } from "./signals.js";
import type { Answer, Arguments, CallName, CallOptions, Message, StreamName } from "./types.js";

export interface TransportOptions {
  /** Where the service is, such as `https://pigs.example`. */
  url: string;
  /** The language of labels, texts and errors: `en` or `zh-TW`. By default it is the browser's, or English. */
  language?: string;
  /** For how long a call is tried again: 30 by default, and ten times that for a review. Moves never give up. */
  retrySeconds?: number;
  /** How long one try waits for its answer: 15 by default. */
  timeoutSeconds?: number;
  /** After how long a silent stream is opened anew: 35 by default, which is over two heartbeats. */
  silenceSeconds?: number;
  /** Used in place of the global `fetch`. It must be able to stream a body. */
  fetch?: Fetch;
}

export interface Follower<Name extends StreamName> {
  signal: AbortSignal;
  /** Gives the arguments anew for each connection. */
  input(): Arguments<Name>;
  /** Takes a message, which may be the `first` of its connection. It returns false if more are waiting. */
  onMessage(message: Message<Name>, first: boolean): boolean;
}

// A longer Retry-After on a change is a quota, which the player should hear of instead of waiting.
const SHORT_RATE_LIMIT_SECONDS = 2;
const HIDDEN_POLL_MS = 5000;
// A stream that ends as soon as it opens must not make a busy loop.
const REOPEN_MS = 250;

const isHidden = () => typeof document !== "undefined" && document.hidden;

/** A key need only differ from the player's other keys, and React Native has no `crypto`. */
export const newKey = () =>
  [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36)).join("-");

export class Transport {
  /** The service's time minus this device's, in milliseconds. */
  clockOffset = 0;

  constructor(
    readonly options: TransportOptions,
    readonly session: Session,
    readonly connection: Connection,
  ) {}

  async call<Name extends CallName>(
    name: Name,
    input: Arguments<Name>,
    { idempotencyKey = newKey(), ...retrying }: CallOptions & RetryOptions = {},
  ): Promise<Answer<Name>> {
    const { url, retrySeconds = 30, timeoutSeconds = 15 } = this.options;
    const route: Route = routes[name];
    const request = requestFor(url, route, input);
    if (route.keyed) request.headers["Idempotency-Key"] = idempotencyKey;
    const timeoutMs = 1000 * (timeoutSeconds + Number((input as { wait?: number }).wait ?? 0));
    const send = (signed: HttpRequest) =>
      withWatchdog(timeoutMs, [retrying.signal, this.connection.closed], (signal) =>
        fetchJson(signed, signal, this.options.fetch),
      );

    let mayBeDone = false;
    const attempt = () =>
      this.#authorized(route, request, send).catch((error) => {
        // When an earlier try lost its reply, finding the thing gone means that the deletion worked.
        const gone = name === "deletePlayer" ? "UNAUTHENTICATED" : "NOT_FOUND";
        if (mayBeDone && route.method === "DELETE" && isRefused(error, gone)) return;
        mayBeDone ||= !isRefused(error) || error.status >= 500;
        throw error;
      });
    const longestRateLimit = route.method === "GET" ? Infinity : SHORT_RATE_LIMIT_SECONDS;
    const answer = await this.connection.retry(attempt, {
      seconds: retrySeconds,
      longestRateLimit,
      ...retrying,
    });
    if (route.signsIn) await this.session.setToken((answer as { token: string }).token);
    if (name === "deletePlayer") await this.session.setToken(null);
    return answer as Answer<Name>;
  }

  /** Keeps a stream open until its signal aborts. It throws if the service refuses for good. */
  async follow<Name extends StreamName>(name: Name, follower: Follower<Name>): Promise<void> {
    const { connection } = this;
    const signals = [follower.signal, connection.closed];
    while (!anyAborted(signals)) {
      let { woken } = connection;
      const attempt = (connected: () => void) => {
        woken = connection.woken;
        return this.#listen(name, follower, connected);
      };
      const began = Date.now();
      await connection.retry(attempt, { signal: follower.signal });
      if (isHidden()) await pause(HIDDEN_POLL_MS, [...signals, woken]);
      else if (Date.now() - began < REOPEN_MS) await pause(REOPEN_MS, [...signals, woken]);
    }
  }

  /** One connection's life. It has failed only if it ends by itself before its first message. */
  async #listen<Name extends StreamName>(name: Name, follower: Follower<Name>, connected: () => void) {
    const { url, silenceSeconds = 35 } = this.options;
    const request = requestFor(url, routes[name], follower.input());
    request.headers.Accept = "text/event-stream";
    const hangingUp = new AbortController();
    const signals = [follower.signal, this.connection.closed, this.connection.woken, hangingUp.signal];
    let first = true;
    function onMessage(message: unknown) {
      connected();
      const caughtUp = follower.onMessage(message as Message<Name>, first);
      first = false;
      // Over HTTP/1.1 all of a browser's tabs share six connections, so a hidden page polls instead.
      if (caughtUp && isHidden()) hangingUp.abort();
    }
    try {
      await this.#authorized(routes[name], request, (signed) =>
        withWatchdog(silenceSeconds * 1000, signals, (signal, heard) =>
          fetchEvents(signed, signal, { onMessage, heard }, this.options.fetch),
        ),
      );
      throw new Unreachable(`The stream from ${request.url} ended.`);
    } catch (error) {
      if (!(error instanceof Unreachable) || (first && !anyAborted(signals))) throw error;
    }
  }

  /** Sends a request with the token. If that turns out to be dead, it is forgotten, and a read goes on. */
  async #authorized(route: Route, request: HttpRequest, send: (signed: HttpRequest) => Promise<unknown>) {
    const token = await this.session.token();
    try {
      return await send(this.#signed(request, token));
    } catch (error) {
      if (!token || !isRefused(error, "UNAUTHENTICATED") || !(await this.#isDead(token, route))) throw error;
      if ((await this.session.token()) === token) await this.session.setToken(null);
      if (route.method !== "GET") throw error;
      return send(this.#signed(request, await this.session.token()));
    }
  }

  /** A 401 may be about an ID token or a recovery code, and a guest who loses their token loses everything. */
  async #isDead(token: string, route: Route): Promise<boolean> {
    if (route.path.startsWith("/v1/operator/")) return false;
    if (route === routes.me) return true;
    const { url, timeoutSeconds = 15 } = this.options;
    const request = this.#signed(requestFor(url, routes.me, {}), token);
    try {
      await withWatchdog(timeoutSeconds * 1000, [this.connection.closed], (signal) =>
        fetchJson(request, signal, this.options.fetch),
      );
      return false;
    } catch (error) {
      if (isRefused(error) && error.status < 429) return error.code === "UNAUTHENTICATED";
      throw error;
    }
  }

  #signed(request: HttpRequest, token: string | null): HttpRequest {
    const headers = { ...request.headers };
    if (token) headers.Authorization = `Bearer ${token}`;
    if (this.options.language) headers["Accept-Language"] = this.options.language;
    return { ...request, headers };
  }
}
