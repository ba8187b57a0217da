// A move is stored before it is sent, and sent until the service answers, also after a restart of the app.
// Its idempotency key makes a repeat harmless, and `expectedTurn` keeps it out of a later turn.
import { isRefused, MovePending, type Refused } from "./errors.js";
import { callSafely, Observable } from "./observable.js";
import type { Store } from "./session.js";
import type { Transport } from "./transport.js";
import type { Arguments, Update } from "./types.js";

export interface Move {
  /** The arguments of `play`. Their `id` is the match's. */
  input: Arguments<"play">;
  /** The commands' labels or codes, to show while the move is on its way. */
  label: string;
  key: string;
  /** The version of the match on which the move was chosen, and when, by this device's clock. */
  version: number;
  chosenAt: number;
}

export type OnMoveRefused = (move: Move, refusal: Refused) => void;

/** Brings a live match up to date after a move. There is no `answer` if the move was refused. */
type Settler = (move: Move, answer?: Update) => Promise<void>;
type MovesByMatch = Record<string, Move | undefined>;

// The service remembers an idempotency key for 24 hours.
const KEY_LIFETIME_MS = 23 * 3600 * 1000;

/** The moves that are on their way, by match id. */
export class Moves extends Observable<MovesByMatch> {
  readonly settlers = new Set<Settler>();
  /** Resolves once the moves from the app's last run are on their way again. */
  readonly resumed: Promise<void>;
  #lastEdit: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly transport: Transport,
    private readonly store: Store,
    private readonly storeKey: string,
    private readonly onRefused?: OnMoveRefused,
  ) {
    super({});
    this.resumed = this.#read().then(
      (kept) => {
        for (const move of Object.values(kept)) if (move) this.#resume(move);
      },
      // If the store fails, the next request reads it again and throws its error.
      () => {},
    );
  }

  async play(move: Move): Promise<Update> {
    const { id } = move.input;
    const tooSoon = () => new MovePending("The last move in this match is still on its way.");
    await this.resumed;
    if (this.getSnapshot()[id]) throw tooSoon();
    this.publish({ [id]: move });
    let kept: Move;
    try {
      kept = await this.#edit((moves) => (moves[id] ??= move));
    } catch (error) {
      this.publish({ [id]: undefined });
      throw error;
    }
    if (kept === move) return this.#deliver(move);
    // Another tab has kept a move, and may have been closed since.
    this.#resume(kept);
    throw tooSoon();
  }

  #resume(move: Move): void {
    this.publish({ [move.input.id]: move });
    // Nobody awaits this move. A refusal goes to `onRefused`, and after any other error it stays stored.
    this.#deliver(move).catch(() => {});
  }

  async #deliver(move: Move): Promise<Update> {
    try {
      const answer = await this.#send(move);
      await this.#settle(move, answer);
      return answer;
    } catch (error) {
      if (isRefused(error)) {
        callSafely(() => this.onRefused?.(move, error));
        await this.#settle(move);
      }
      throw error;
    } finally {
      this.publish({ [move.input.id]: undefined });
    }
  }

  #send({ input, key, version, chosenAt }: Move): Promise<Update> {
    const send = (guard = {}) =>
      this.transport.call("play", { ...input, ...guard }, { idempotencyKey: key, seconds: 0 });
    function attempt() {
      if (Date.now() - chosenAt < KEY_LIFETIME_MS) return send();
      // The key may be forgotten by now, so only an unchanged match proves that the move was not played.
      return send({ expectedVersion: version }).catch((error) => {
        if (isRefused(error, "IDEMPOTENCY_KEY_REUSED")) return send();
        throw error;
      });
    }
    return this.transport.connection.retry(attempt);
  }

  async #settle(move: Move, answer?: Update): Promise<void> {
    const { id } = move.input;
    // Another tab may have got its answer first, and kept the next move already.
    const forgetting = this.#edit((moves) => moves[id]?.key === move.key && delete moves[id]);
    // The outcome stands even if one of these fails: a move that stays stored is only repeated.
    const tasks = [forgetting, ...[...this.settlers].map((settle) => settle(move, answer))];
    await Promise.all(tasks.map((task) => task.catch(() => {})));
  }

  async #read(): Promise<MovesByMatch> {
    const text = await this.store.getItem(this.storeKey);
    try {
      const moves = Object.entries<Move>(JSON.parse(text || "{}"));
      return Object.fromEntries(moves.filter(([id, move]) => move?.input?.id === id));
    } catch {
      return {};
    }
  }

  /** Changes the stored moves. Edits run one at a time, since the store may be asynchronous. */
  #edit<Result>(change: (moves: MovesByMatch) => Result): Promise<Result> {
    const edit = this.#lastEdit.then(async () => {
      const moves = await this.#read();
      const result = change(moves);
      if (Object.keys(moves).length) await this.store.setItem(this.storeKey, JSON.stringify(moves));
      else await this.store.removeItem(this.storeKey);
      return result;
    });
    this.#lastEdit = edit.catch(() => {});
    return edit;
  }
}
