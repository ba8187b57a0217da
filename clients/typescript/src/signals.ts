// React Native lacks AbortSignal.any and AbortSignal.timeout, so these helpers stand in for them.

export type Signals = (AbortSignal | undefined)[];

export const anyAborted = (signals: Signals): boolean => signals.some((signal) => signal?.aborted);

/** Calls `action` when one of the signals aborts, until the returned function is called. */
export function onAbort(signals: Signals, action: () => void): () => void {
  for (const signal of signals) signal?.addEventListener("abort", action);
  if (anyAborted(signals)) action();
  return () => {
    for (const signal of signals) signal?.removeEventListener("abort", action);
  };
}

/** Waits for this long, or until one of the signals aborts. */
export async function pause(ms: number, signals: Signals): Promise<void> {
  let cleanUp = () => {};
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, ms);
    const unlisten = onAbort(signals, resolve);
    cleanUp = () => {
      clearTimeout(timer);
      unlisten();
    };
  });
  cleanUp();
}

/**
 * Runs a task with a signal that aborts with any of `signals`, or after `ms` with no call of `heard`.
 * The silence is measured by the wall clock, since timers stand still while a device sleeps.
 */
export async function withWatchdog<Result>(
  ms: number,
  signals: Signals,
  task: (signal: AbortSignal, heard: () => void) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const unlisten = onAbort(signals, () => controller.abort());
  let lastHeard = Date.now();
  const timer = setInterval(() => Date.now() - lastHeard > ms && controller.abort(), Math.min(ms, 1000));
  try {
    return await task(controller.signal, () => {
      lastHeard = Date.now();
    });
  } finally {
    clearInterval(timer);
    unlisten();
    controller.abort();
  }
}
