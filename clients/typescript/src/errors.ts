import type { Problem } from "./types.js";

/** The base of the errors that the client throws. */
export class PiggeryError extends Error {}

/** The service said no. Branch on `code`, and show `message`, which is in the player's language. */
export class Refused extends PiggeryError {
  override readonly name = "Refused";
  readonly code: string;
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** No answer came, so a change may or may not have happened. */
export class Unreachable extends PiggeryError {
  override readonly name = "Unreachable";
}

/** A move was not sent, because an earlier move in the same match is still on its way. */
export class MovePending extends PiggeryError {
  override readonly name = "MovePending";
}

/** The call's signal was aborted, or the client was closed. The name is the one that `fetch` uses. */
export class Aborted extends PiggeryError {
  override readonly name = "AbortError";
}

/** Whether this is a refusal, and has one of the codes if any are given. */
export function isRefused(error: unknown, ...codes: string[]): error is Refused {
  return error instanceof Refused && (codes.length === 0 || codes.includes(error.code));
}

/** The refusal in an error response. A proxy's own errors have no problem document, so they are given one. */
export function refusalOf(status: number, body: string, retryAfter: string | null): Refused {
  let problem: Partial<Problem> | undefined;
  try {
    problem = JSON.parse(body);
  } catch {}
  if (typeof problem?.code !== "string" || typeof problem.detail !== "string") {
    const code = `HTTP_${status}`;
    problem = {
      type: "about:blank",
      title: code,
      code,
      detail: `The server answered with status ${status}.`,
    };
  }
  return new Refused({ retryAfter: Number(retryAfter) || undefined, ...problem, status } as Problem);
}
