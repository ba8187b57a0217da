import { Connection } from "./connection.js";
import { isRefused } from "./errors.js";
import { routes } from "./generated/routes.js";
import type { Route } from "./http.js";
import { LiveList } from "./live-list.js";
import { LiveMatch, type LiveMatchOptions } from "./live-match.js";
import { Moves, type OnMoveRefused } from "./moves.js";
import { cleanToken, defaultStore, memoryStore, Session, type Store } from "./session.js";
import { Transport, type TransportOptions } from "./transport.js";
import type {
  Answer,
  Api,
  Arguments,
  CallName,
  CallOptions,
  CallParameters,
  Item,
  ListName,
  PagedName,
  Player,
} from "./types.js";

export interface ClientOptions extends TransportOptions {
  /** A player's token or an operator key to act with. It is never written to the store. */
  token?: string;
  /** By default it is `localStorage` in a browser, and memory elsewhere or if `token` is given. */
  store?: Store;
  /** What the store's keys begin with. By default it names the host, so no other service gets the token. */
  storePrefix?: string;
  /** Hears of every refused move, including one from before a restart, which nobody awaits. */
  onMoveRefused?: OnMoveRefused;
}

/** A client of one service, for one player. As it is made, it sends the moves that its store still holds. */
export class Client {
  /** Every operation but the streams, by its name in the OpenAPI document. */
  readonly api: Api;
  readonly session: Session;
  readonly connection: Connection;
  readonly #transport: Transport;
  readonly #moves: Moves;
  #ensuring?: Promise<Player>;

  constructor(options: ClientOptions) {
    const url = String(options?.url).trim().replace(/\/+$/, "");
    const host = /^https?:\/\/([^\s?#]+)$/i.exec(url)?.[1];
    if (!host) throw new TypeError(`url must be like https://pigs.example, but is ${url}.`);
    const token = cleanToken(options.token) ?? undefined;
    const store = options.store ?? (token ? memoryStore() : defaultStore());
    const prefix = options.storePrefix ?? `piggery.${host.replace(/[^\w.-]/g, "_")}.`;

    this.connection = new Connection();
    this.session = new Session(token ? memoryStore() : store, `${prefix}token`, token);
    this.#transport = new Transport({ ...options, url }, this.session, this.connection);
    this.#moves = new Moves(this.#transport, store, `${prefix}moves`, options.onMoveRefused);
    const calls = Object.entries<Route>(routes)
      .filter(([, route]) => !route.streams)
      .map(([name]) => [
        name,
        (input?: never, options?: CallOptions) =>
          this.#transport.call(name as CallName, (input ?? {}) as never, options),
      ]);
    this.api = Object.fromEntries(calls);
  }

  /** The session's player. If there is none, or their token no longer works, a guest is created. */
  ensurePlayer(input: Arguments<"createPlayer">): Promise<Player> {
    const ensure = async () => {
      try {
        if (await this.session.token()) return await this.api.me();
      } catch (error) {
        if (!isRefused(error, "UNAUTHENTICATED")) throw error;
      }
      return (await this.api.createPlayer(input)).player;
    };
    // Calls that overlap share one guest.
    this.#ensuring ??= ensure().finally(() => {
      this.#ensuring = undefined;
    });
    return this.#ensuring;
  }

  /** Follows a match, and plays in it. */
  liveMatch(id: string, options: LiveMatchOptions = {}): LiveMatch {
    return new LiveMatch(this.#transport, this.#moves, id, options);
  }

  /** Follows the player's open matches and invitations. */
  liveList(): LiveList {
    return new LiveList(this.#transport);
  }

  /** Each page of a paged operation. The next is fetched only when it is needed. */
  async *pages<Name extends PagedName>(
    name: Name,
    ...[input, options]: CallParameters<Name>
  ): AsyncGenerator<Answer<Name>, void> {
    let next: object | null = {};
    while (next) {
      const page: Answer<Name> = await this.#transport.call(
        name,
        { ...input, ...next } as Arguments<Name>,
        options,
      );
      yield page;
      next = nextPage(page as Answer<PagedName>);
    }
  }

  /** Each item of a list, across its pages. */
  async *items<Name extends ListName>(
    name: Name,
    ...parameters: CallParameters<Name>
  ): AsyncGenerator<Item<Name>, void> {
    for await (const page of this.pages(name, ...parameters)) yield* (page as { items: Item<Name>[] }).items;
  }

  /** The service's time in milliseconds, as of the last live update. Count down to a `deadline` by it. */
  now(): number {
    return Date.now() + this.#transport.clockOffset;
  }

  /** Ends every stream and request. A move that has no answer yet stays in the store for the next client. */
  close(): void {
    this.connection.close();
  }
}

/** The arguments that lead to the next page, or null. Frames go by version, and all other lists by cursor. */
function nextPage(page: Answer<PagedName>): object | null {
  if ("nextCursor" in page) return page.nextCursor === null ? null : { cursor: page.nextCursor };
  return page.items.length ? { after: page.cursor } : null;
}
