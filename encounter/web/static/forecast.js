// Show a forecast as it grows surer. Asking for another, or for none, gives up the one before.

import { address } from "./address.js";
import { listen } from "./live.js";

let hangUp;

export function forecast(path) {
  const region = document.getElementById("forecast");
  const closed = ({ finished }) => finished || (region.textContent = document.getElementById("notice").dataset.unreachable);
  hangUp?.();
  region.textContent = path ? region.dataset.waiting : "";
  if (path) hangUp = listen(address(path), { closed });
}
