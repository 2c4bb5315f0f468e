// The keyboard: the command box with its history, and the shortcuts.

import { inTurn } from "./orders.js";
import { tell } from "./requests.js";

const line = document.querySelector("#command input");
const typed = [];
let recalled = 0;

// A refused line comes back, to be corrected.
line.form.addEventListener("submit", async () => {
  const text = line.value.trim();
  if (!text) return;
  line.value = "";
  recalled = typed.push(text);
  if (!(await inTurn(() => ({ line: text })))) line.value ||= text;
});

line.addEventListener("keydown", (event) => {
  const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!move) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + move));
  line.value = typed[recalled] ?? "";
});

const WITH_CTRL = { Z: "#undo", "Shift Z": "#redo", Y: "#redo" };
const PLAIN = { N: "#flow .primary", A: "#actions [data-do]:enabled:not(.switch)", F: "#reading input", "/": "#command input", Slash: "#command input" };
const PRESSED = ["#undo", "#redo", PLAIN.N]; // the others only take the focus

// By letter or, on a layout with no Latin letters, by the key's place.
function shortcut({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const letter = /^[a-z/]$/i.test(key) ? key.toUpperCase() : code?.replace("Key", "");
  if (altKey) return undefined;
  return ctrlKey || metaKey ? WITH_CTRL[shiftKey ? `Shift ${letter}` : letter] : PLAIN[letter];
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key presses once
  if (event.key === "Escape") {
    tell("");
    if (target === line) line.blur();
  }
  const writing = target.matches("select, textarea, input:not([type=range], [type=checkbox])");
  const fromEmptyBox = target === line && !line.value && (event.ctrlKey || event.metaKey);
  if (event.repeat || document.querySelector("dialog[open]") || (writing && !fromEmptyBox)) return;
  const wanted = shortcut(event);
  if (!wanted) return;
  event.preventDefault();
  const control = document.querySelector(wanted);
  PRESSED.includes(wanted) ? control?.click() : control?.focus();
});
