// A phone that lies on the table must not go dark between turns.

/** Browsers offer the wake lock only on HTTPS and localhost. @param {AbortSignal} leaving */
export function stayAwake(leaving) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const ask = () => {
    const request = () => navigator.wakeLock?.request("screen").catch(() => null);
    lock = Promise.resolve(lock).then((held) => (held && !held.released ? held : request()));
  };
  // The lock is lost whenever the page is hidden, and Safari may refuse it until a tap.
  document.addEventListener("visibilitychange", ask, { signal: leaving });
  document.addEventListener("click", ask, { signal: leaving });
  leaving.addEventListener("abort", async () => (await lock)?.release());
  ask();
}
