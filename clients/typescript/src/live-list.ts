import { Live, type LiveSnapshot } from "./live.js";
import type { Transport } from "./transport.js";
import type { Match, Message } from "./types.js";

export interface ListSnapshot extends LiveSnapshot {
  /** False until the first message has come. */
  loaded: boolean;
  /** The player's waiting and running matches. */
  matches: readonly Match[];
  invitations: readonly Match[];
  /** The friend requests that the player has yet to answer. */
  friendRequests: Message<"myMatchUpdates">["friendRequests"];
  /** Who has become a friend since the stream last connected, oldest first. `myFriends` has them all. */
  newFriends: Message<"myMatchUpdates">["newFriends"];
}

const EMPTY = { loaded: false, matches: [], invitations: [], friendRequests: [], newFriends: [] };

/** The player's open matches, invitations and friend requests, as they change. */
export class LiveList extends Live<ListSnapshot> {
  #token?: string | null;

  constructor(transport: Transport) {
    super(transport, { ...EMPTY, error: null });
  }

  /** The newest snapshot, each time that there is another. */
  updates({ signal }: { signal?: AbortSignal } = {}): AsyncGenerator<ListSnapshot, void> {
    let last: ListSnapshot | undefined;
    return this.iterate(() => {
      const now = this.getSnapshot();
      if (now === last || !now.loaded || now.error) return null;
      last = now;
      return now;
    }, signal);
  }

  [Symbol.asyncIterator](): AsyncGenerator<ListSnapshot, void> {
    return this.updates();
  }

  protected async follow(signal: AbortSignal): Promise<void> {
    const token = await this.transport.session.token();
    // One player's matches must not stay on screen for the next.
    if (token !== this.#token && this.getSnapshot().loaded) this.publish(EMPTY);
    this.#token = token;
    await this.transport.follow("myMatchUpdates", {
      signal,
      input: () => ({}),
      onMessage: (news, first) => {
        this.#take(news, first ? EMPTY : this.getSnapshot());
        return true;
      },
    });
  }

  #take(news: Message<"myMatchUpdates">, known: Pick<ListSnapshot, keyof typeof EMPTY>): void {
    const merged = (name: "matches" | "invitations") => {
      const kept = known[name].filter(({ id }) => !news.removed.includes(id));
      return [...new Map([...kept, ...news[name]].map((match) => [match.id, match])).values()];
    };
    const asking = known.friendRequests.filter(({ id }) => id && !news.removedFriendRequests.includes(id));
    this.publish({
      loaded: true,
      matches: merged("matches").filter(({ status }) => status === "WAITING" || status === "PLAYING"),
      invitations: merged("invitations").filter(({ id }) => !news.matches.some((match) => match.id === id)),
      friendRequests: [...new Map([...asking, ...news.friendRequests].map((one) => [one.id, one])).values()],
      newFriends: [...known.newFriends, ...news.newFriends],
    });
  }
}
