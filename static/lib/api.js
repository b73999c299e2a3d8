/** @import { Problem } from "./types.js" */
import { _ } from "./i18n.js";

const PATIENCE_MS = 30_000;

export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @param {unknown} error @returns {Problem} */
export function problemOf(error) {
  if (error instanceof ApiError) return error.problem;
  const message = _("The server cannot be reached. Your work is still here; try again soon.");
  return { code: "offline", line: null, message };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] A delete or edit key.
 */
export async function send(method, path, body, key) {
  const response = await fetch(`${path}?lang=${document.documentElement.lang}`, {
    method,
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new ApiError((await response.json()).error);
  return response;
}

/** @param {Parameters<typeof send>} request @returns {Promise<any>} */
export async function ask(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

/**
 * Run a task, and put any failure into words in `outlet`.
 * @param {HTMLElement} outlet
 * @param {() => Promise<unknown>} task
 */
export async function attempt(outlet, task) {
  outlet.textContent = "";
  try {
    await task();
  } catch (error) {
    outlet.textContent = problemOf(error).message;
  }
}
