import "./header.js";
import { copyOnClick } from "../lib/clipboard.js";

for (const button of document.querySelectorAll("button")) copyOnClick(button, () => button.value);
