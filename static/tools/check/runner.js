// The page's side of the worker. A run that overruns can only be ended with the whole worker.
import { ask } from "../../lib/api.js";

const RUNTIME_BYTES = 12_300_000; // what the worker fetches, to scale the progress bar
const STALL_MS = 90_000;

/**
 * @typedef {object} Report
 * @property {string} verdict
 * @property {string | null} input
 * @property {number | null} expected
 * @property {string | null} printed
 * @property {string | null} url
 * @property {string} summary
 * @property {string[]} advice
 * @property {string} error
 * @property {string[]} mistakes
 * @property {import("../../lib/types.js").Replay | null} [replay]
 *
 * @typedef {{report: Report, runs: (Report & {output: string})[], syntax_error?: string}} Result
 * @typedef {(phase: string, fraction: number) => void} OnProgress
 * @typedef {{result: Result} | {input: string, outcome: object} | null} Attempt Null if stopped.
 */

/** @type {Worker | null} */
let worker = null;
/** @type {{runtimes: Record<string, string>, time_limit: number, sentences: Record<string, string>}} */
let setup;

function discardWorker() {
  worker?.terminate();
  worker = null;
}

/** @param {object} job @param {OnProgress} onProgress @param {AbortSignal} signal @returns {Promise<Attempt>} */
function attemptJob(job, onProgress, signal) {
  return new Promise((resolve, reject) => {
    /** @type {string | null} */
    let running = null;
    let timer = 0;
    /** @param {Attempt | Error} end */
    const finish = (end) => {
      clearTimeout(timer);
      signal.onabort = null;
      if (!end || !("result" in end)) discardWorker();
      if (end instanceof Error) reject(end);
      else resolve(end);
    };
    /** @param {string} status @param {string} error */
    const giveUp = (status, error) =>
      finish(running ? { input: running, outcome: { status, error } } : new Error(error));
    const expectNews = () => {
      clearTimeout(timer);
      timer = setTimeout(
        () => giveUp("timeout", "No answer"),
        running ? setup.time_limit * 1000 : STALL_MS,
      );
    };
    signal.onabort = () => finish(null);
    worker ??= new Worker("/check/worker.js", { type: "module" });
    worker.onerror = () => giveUp("crashed", "Worker error");
    worker.onmessage = ({ data }) => {
      if ("running" in data) running = data.running;
      expectNews();
      if (data.loaded) onProgress("load", data.loaded / RUNTIME_BYTES);
      if (data.phase) onProgress(data.phase, data.done / data.most);
      if (data.failed) giveUp("crashed", data.failed);
      if (data.result) finish({ result: data.result });
    };
    worker.postMessage({ runtime: setup.runtimes.pyodide, job });
    expectNews();
  });
}

/**
 * Check a solution, or run it on the given inputs. Gives null if stopped; throws if Python cannot load.
 * @param {string} source @param {string[] | null} inputs @param {OnProgress} onProgress @param {AbortSignal} signal
 */
export async function runSolution(source, inputs, onProgress, signal) {
  onProgress(worker ? "suite" : "load", 0);
  setup ??= await ask("GET", "/check/setup.json");
  /** @type {Record<string, object>} */
  const cutOff = {};
  while (!signal.aborted) {
    const job = { source, inputs, cut_off: cutOff, sentences: setup.sentences };
    const end = await attemptJob(job, onProgress, signal);
    if (end && "result" in end) return end.result;
    if (end) cutOff[end.input] = end.outcome;
  }
  return null;
}
