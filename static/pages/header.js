import { byId } from "../lib/dom.js";

// A reload, not a new visit, so that the draft and the rest of the address are kept.
const link = byId("language");
link.addEventListener("click", (event) => {
  event.preventDefault();
  const url = new URL(location.href);
  url.searchParams.set("lang", link.lang);
  history.replaceState(null, "", url);
  location.reload();
});
