// The Party page. It is worked as the GM's is, and takes in the fights whenever it is looked at.

import { refreshCautions } from "./cautions.js";
import "./gm.js";
import { caughtUp } from "./view.js";

addEventListener("focus", refreshCautions);

if (location.hash === "#new") {
  history.replaceState(null, "", location.href.replace("#new", ""));
  caughtUp().then(() => document.getElementById("make-hero").click());
}
