// In the checker's worker. The code that it runs may be a friend's, and Python can get at
// JavaScript's globals, so all that leads out of the worker is taken away first.

// What the runtimes need. Anything else goes, so a browser's new feature is covered too.
const NEEDED = new Set(
  `self globalThis undefined NaN Infinity console performance crypto location onmessage
  setTimeout clearTimeout queueMicrotask structuredClone TextDecoder TextEncoder URL WebAssembly
  Object Function Array String Number Boolean BigInt Symbol Math JSON Date RegExp Promise Proxy
  Reflect Map Set WeakMap WeakSet WeakRef FinalizationRegistry Atomics Intl DataView ArrayBuffer
  isNaN isFinite parseInt parseFloat constructor`.split(/\s+/),
);

/** The policy forbids `eval` and outside scripts, so nothing can bring them back. */
export function seal() {
  for (let holder = self; holder !== Object.prototype; holder = Object.getPrototypeOf(holder))
    for (const name of Object.getOwnPropertyNames(holder))
      if (!NEEDED.has(name) && !/(?:Error|[0-9]Array|ClampedArray)$/.test(name))
        Reflect.deleteProperty(holder, name);
}
