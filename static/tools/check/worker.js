// Runs in a Web Worker: loads Pyodide and the project's own checker, and does one job a message.

const MEMORY_LIMIT = 512 * 1024 * 1024; // as for the command
const PAGE_BYTES = 65_536;

/** @type {Promise<any> | undefined} */
let loading;

/** Pyodide reports no progress, and only logs a failed download, so watch its requests. */
function watchDownloads() {
  const plainFetch = fetch;
  let bytes = 0;
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      const reader = response.clone().body?.getReader();
      if (!response.ok || !reader) throw new Error(`HTTP ${response.status}`);
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        bytes += part.value.length;
        postMessage({ loaded: bytes });
      }
      return response;
    } catch (error) {
      postMessage({ failed: String(error) });
      return new Promise(() => {}); // the page now ends this worker
    }
  };
}

/** A refusal to grow becomes a MemoryError in Python, before a phone would close the tab. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MEMORY_LIMIT)
      throw new RangeError("Memory limit");
    return grow.call(this, pages);
  };
}

/** @param {string} runtime */
async function load(runtime) {
  watchDownloads();
  limitMemory();
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const [pyodide, packages] = await Promise.all([
    loadPyodide({ indexURL: runtime, jsglobals: {} }),
    fetch("/check/webviz.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(packages, "zip", { extractDir: "/checker" });
  pyodide.runPython("import sys; sys.path.insert(0, '/checker')");
  return pyodide.pyimport("webviz.checker.worker");
}

self.onmessage = async ({ data: { runtimes, job } }) => {
  try {
    loading ??= load(runtimes.pyodide);
    const checker = await loading;
    /** @param {string | undefined} run @param {number} seconds */
    const announce = (run, seconds) => postMessage({ running: { run: run ?? null, seconds } });
    /** @param {string} phase @param {number} done @param {number} most */
    const progress = (phase, done, most) => postMessage({ phase, done, most });
    postMessage({ result: JSON.parse(checker.perform(JSON.stringify(job), announce, progress)) });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
