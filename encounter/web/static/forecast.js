// Show a forecast as it grows surer. Asking for another, or for none, gives up the one before.

import { address } from "./address.js";
import { patch } from "./patch.js";

let stream;

export function forecast(path) {
  const region = document.getElementById("forecast");
  stream?.close();
  region.textContent = path ? region.dataset.waiting : "";
  if (!path) return;
  stream = new EventSource(address(path));
  stream.onmessage = ({ data }) => patch(region, JSON.parse(data).forecast);
  stream.onerror = ({ target }) => target.close(); // it has ended, and would be asked for again
}
