// A link with its Copy and Send buttons, and a warning when others cannot open it.
import { copyOnClick } from "../../lib/clipboard.js";
import { boot, byId, onClick } from "../../lib/dom.js";

const THIS_COMPUTER = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const THIS_NETWORK =
  /^(?:(?:10\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+|.+\.local)$/;

/** Shows the warning that fits, and returns whether one does. */
export function warnOfReach() {
  const { hostname } = new URL(boot.base);
  byId("reach-computer").hidden = !THIS_COMPUTER.test(hostname);
  byId("reach-network").hidden = !THIS_NETWORK.test(hostname);
  byId("reach-tonight").hidden = !boot.isForTonight;
  return THIS_COMPUTER.test(hostname) || THIS_NETWORK.test(hostname);
}

/** @param {string} id */
export function mountLinkBox(id) {
  const field = byId(id, HTMLInputElement);
  field.addEventListener("focus", () => field.select());
  copyOnClick(byId(`${id}-copy`), () => field.value);
  byId(`${id}-send`).hidden = !navigator.share;
  // Closing the sheet rejects the promise, and is no error.
  onClick(`${id}-send`, () => navigator.share({ url: field.value }).catch(() => {}));
  return field;
}
