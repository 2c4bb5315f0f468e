// The JSON API, with this page's key.

import { key } from "./address.js";
import { fetchPatiently } from "./patience.js";

// Gives the answer, or { problem } in the reader's words.
export async function call(method, path, body, signal) {
  try {
    const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
    const response = await fetchPatiently(path, { method, headers, signal, body: body && JSON.stringify(body) });
    const answer = await response.json();
    return response.ok ? answer : { ...answer, problem: answer.error ?? answer.message };
  } catch {
    return { problem: document.getElementById("notice").dataset.unreachable };
  }
}

// Answers a real die from the form in `region`, by a button or by its field.
export function takeRolls(region, roll) {
  region.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-rolled]");
    if (button && detail < 2) roll(button.dataset.rolled, button.form); // a double tap is one roll
  });
  region.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    roll(event.target.faces.value, event.target);
  });
}
