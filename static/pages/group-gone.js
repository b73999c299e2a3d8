import "./header.js";
import { boot } from "../lib/dom.js";
import { noteDeleted } from "../tools/group/membership.js";

noteDeleted(boot.group);
