import { isRefused, PiggeryError } from "./errors.js";
import { Live, type LiveSnapshot } from "./live.js";
import type { Move, Moves } from "./moves.js";
import { newKey, type Transport } from "./transport.js";
import type { Arguments, LegalCommand, Match, MatchEvent, Update } from "./types.js";

export interface LiveMatchOptions {
  /** The seat to view and act as in a hot-seat match. By default it is the lowest that may move. */
  seat?: number;
  /** Of how many past versions to load the events. By default it is all of them. */
  history?: number;
  /** A snapshot's `checkpoint` from an earlier visit. Only the events since then are loaded. */
  checkpoint?: string;
}

export interface MatchSnapshot extends LiveSnapshot {
  /** Null until it has loaded. */
  match: Match | null;
  /** The events so far, oldest first. */
  events: readonly MatchEvent[];
  checkpoint: string | null;
  /** The move that is on its way. It stays here until `match` shows its outcome. */
  pendingMove: Move | null;
}

export interface MatchUpdate {
  match: Match;
  /** The events since the last update. */
  events: readonly MatchEvent[];
  /**
   * True if `events` is the history, and replaces all that came before. That is so for the first update, and
   * after the service has lost versions, which is also the only time that `match` can be an older one.
   */
  reset: boolean;
}

/** One of `legalCommands`, a code such as `MUD 0`, or a command as an object. */
export type Command = LegalCommand | string | Arguments<"play">["commands"][number];

/** How far the events have been read. `unshown` holds those of a backlog that has not all come yet. */
interface Position {
  checkpoint?: string;
  cursor?: number;
  unshown: MatchEvent[];
  reset: boolean;
}

/** A match as it changes. It is connected while it has a listener or is being iterated over. */
export class LiveMatch extends Live<MatchSnapshot> {
  #position: Position;
  #resets = 0;
  #unsubscribe?: () => void;
  /** Resolves the moves that wait for the stream to catch up. */
  readonly #waiting: (() => void)[] = [];
  /** Where each legal command was offered, so that it is played only in the turn and history that were seen. */
  readonly #offers = new WeakMap<object, { match: Match; checkpoint: string; resets: number }>();

  constructor(
    transport: Transport,
    private readonly moves: Moves,
    readonly id: string,
    private readonly options: LiveMatchOptions,
  ) {
    super(transport, { match: null, events: [], checkpoint: null, pendingMove: null, error: null });
    this.#position = { checkpoint: options.checkpoint, unshown: [], reset: !options.checkpoint };
  }

  /**
   * Plays a command, or a batch, exactly once. It resolves when the snapshot shows the move, and rejects if the
   * move is refused. `seen` is the match on the player's screen, if that may be behind the snapshot.
   */
  async play(commands: Command | Command[], { seen }: { seen?: Match } = {}): Promise<Update> {
    const batch = [commands].flat();
    const offer = this.#offers.get(batch[0] as object);
    const match = seen ?? offer?.match ?? this.getSnapshot().match;
    if (!match)
      throw new PiggeryError("The match has not loaded: subscribe to it, or iterate over it, first.");
    const objects = batch.map(
      (one) => (typeof one === "string" ? { code: one } : one) as Partial<LegalCommand>,
    );
    const input = {
      id: this.id,
      commands: objects.map((one) => (one.code ? { code: one.code } : one)),
      seat: match.you ?? undefined,
      expectedTurn: match.turn,
      // With this, a move that was chosen in a history that the service has lost is refused.
      checkpoint: offer && offer.resets < this.#resets ? offer.checkpoint : this.getSnapshot().checkpoint,
    } as Arguments<"play">;
    const label = objects.map((one) => one.label ?? one.code ?? JSON.stringify(one)).join(", ");
    return this.moves.play({ input, label, key: newKey(), version: match.version, chosenAt: Date.now() });
  }

  /** Calls the listener with each update, until the returned function is called. */
  onUpdate(listener: (update: MatchUpdate) => void): () => void {
    const take = this.#reader();
    const deliver = () => {
      const update = take();
      if (update) listener(update);
    };
    deliver();
    return this.subscribe(deliver);
  }

  /**
   * The updates, for a loop that plays. It waits while a move is on its way, and joins the updates that
   * came meanwhile, so each has the newest match.
   */
  updates({ signal }: { signal?: AbortSignal } = {}): AsyncGenerator<MatchUpdate, void> {
    const take = this.#reader();
    return this.iterate(() => (this.getSnapshot().pendingMove ? null : take()), signal);
  }

  [Symbol.asyncIterator](): AsyncGenerator<MatchUpdate, void> {
    return this.updates();
  }

  protected override start(): void {
    const showMove = () => {
      const pendingMove = this.moves.getSnapshot()[this.id] ?? null;
      if (pendingMove !== this.getSnapshot().pendingMove) this.publish({ pendingMove });
    };
    this.#unsubscribe = this.moves.subscribe(showMove);
    this.moves.settlers.add(this.#settle);
    super.start();
    showMove();
  }

  protected override stop(): void {
    super.stop();
    this.#release();
    this.moves.settlers.delete(this.#settle);
    this.#unsubscribe?.();
  }

  protected async follow(signal: AbortSignal): Promise<void> {
    try {
      await this.moves.resumed;
      await this.#followAcrossLosses(signal);
    } finally {
      if (!signal.aborted) this.#release();
    }
  }

  async #followAcrossLosses(signal: AbortSignal): Promise<void> {
    const { id, transport } = this;
    const { seat, history = Infinity } = this.options;
    const onMessage = (update: Update) => {
      const caughtUp = this.#take(update);
      if (caughtUp) this.#release();
      return caughtUp;
    };
    for (;;) {
      let after = 0;
      if (history < Infinity && !this.#position.checkpoint) {
        const { version } = await transport.call("match", { id, seat }, { signal, seconds: Infinity });
        after = Math.max(0, version - history);
      }
      const input = () => {
        const { checkpoint } = this.#position;
        return checkpoint ? { id, seat, checkpoint } : { id, seat, after };
      };
      try {
        return await transport.follow("matchUpdates", { signal, input, onMessage });
      } catch (error) {
        if (signal.aborted || !isRefused(error, "VERSION_CONFLICT")) throw error;
        this.#position = { unshown: [], reset: true };
      }
    }
  }

  /** A function that gives what is new since it was last called, or null. */
  #reader(): () => MatchUpdate | null {
    let last = { match: null as Match | null, count: 0, resets: 0 };
    return () => {
      const { match, events } = this.getSnapshot();
      if (!match || match === last.match) return null;
      const reset = last.resets !== this.#resets;
      const update = { match, events: events.slice(reset ? 0 : last.count), reset };
      last = { match, count: events.length, resets: this.#resets };
      return update;
    };
  }

  /** Takes an Update from the stream or from a request, and says whether it leaves no backlog. */
  #take({ match, events, cursor, checkpoint, now }: Update): boolean {
    this.transport.clockOffset = Date.parse(now) - Date.now();
    const position = this.#position;
    const known = position.cursor ?? -1;
    if (cursor < known) return false;
    if (cursor === known && checkpoint !== position.checkpoint) {
      // One version with two checkpoints means that the service has lost one of them.
      this.#position = { unshown: [], reset: true };
      this.restart();
      return false;
    }
    const unshown = [...position.unshown, ...events.filter(({ version }) => version > known)];
    if (cursor < match.version) {
      this.#position = { ...position, cursor, checkpoint, unshown };
      return false;
    }
    this.#position = { cursor, checkpoint, unshown: [], reset: false };
    const shown = this.getSnapshot();
    if (cursor === known && JSON.stringify(match) === JSON.stringify(shown.match)) return true;
    if (position.reset) this.#resets++;
    const offer = { match, checkpoint, resets: this.#resets };
    for (const command of match.legalCommands) this.#offers.set(command, offer);
    this.publish({ match, checkpoint, events: position.reset ? unshown : [...shown.events, ...unshown] });
    return true;
  }

  /** Shows a move's outcome without waiting for the stream, which may be slower or cut. */
  readonly #settle = async ({ input }: Move, answer?: Update): Promise<void> => {
    if (input.id !== this.id || this.getSnapshot().error) return;
    if (answer) {
      const { checkpoint, cursor = -1 } = this.#position;
      const sameView = !answer.match.hotSeat || input.seat === this.options.seat;
      if (cursor >= answer.match.version) return;
      if (sameView && checkpoint && input.checkpoint === checkpoint && this.#take(answer)) return;
    }
    // The answer does not follow on from what is known here. A new connection's first message does.
    const caughtUp = new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.restart();
    await caughtUp;
  };

  #release(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
