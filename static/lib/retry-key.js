/** A secret to send with a write, so that sending it again does it only once. */
export function newRetryKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(6)), (part) =>
    part.toString(16).padStart(8, "0"),
  ).join("");
}
