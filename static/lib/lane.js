// The one way to drop a stale reply: of the work sent down a lane, only the newest comes back.

/** Thrown in place of a reply that is no longer wanted. `attempt` says nothing of it. */
export class Superseded extends Error {}

/** @typedef {ReturnType<typeof createLane>} Lane */

export function createLane() {
  let newest = 0;
  return {
    drop() {
      newest++;
    },
    /** @template T @param {Promise<T>} work @returns {Promise<T>} */
    take(work) {
      const mine = ++newest;
      return work.finally(() => {
        if (mine !== newest) throw new Superseded();
      });
    },
  };
}

/** For a lane, to wait until typing has paused. @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
