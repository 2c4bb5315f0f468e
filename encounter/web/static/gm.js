// The GM's controls. The server says what each does, in its data attributes; nothing here knows a rule.

import { forecast } from "./forecast.js";
import { open, send, upload } from "./orders.js";
import { download, tell } from "./requests.js";
import { caughtUp, isBehind, look, options } from "./view.js";

const TYPING_MS = 250;
const line = document.querySelector("#command input");

const CLICKS = {
  do(button) {
    const filledIn = button.closest("#actions") ? options({ dice: true }) : {};
    if (!isBehind()) send({ ...filledIn, ...JSON.parse(button.dataset.do) });
  },
  view: (button) => look(JSON.parse(button.dataset.view)),
  form: (button) => open("form", JSON.parse(button.dataset.form)),
  open: (button) => open(button.dataset.open),
  download,
  post: (button) => send({}, button.dataset.post),
  forecast({ dataset }) {
    document.getElementById("forecast-box").hidden = !dataset.forecast;
    forecast(dataset.forecast);
  },
  close: (button) => button.closest("dialog").close(),
  append({ form, dataset, value }) {
    const input = form.elements[dataset.append];
    input.value = input.value ? `${input.value},${value}` : value;
  },
  face({ form, dataset }) {
    form.faces.value = dataset.face;
    form.requestSubmit();
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.id === "notice" && getSelection().isCollapsed) tell("");
  if (!button) return;
  // The first click of a double click has often been answered before the second arrives.
  if (event.detail > 1) return event.preventDefault();
  const kind = Object.keys(CLICKS).find((name) => name in button.dataset);
  CLICKS[kind]?.(button);
});

let typingTimer;

document.addEventListener("input", ({ target }) => {
  if (target.id === "scrub") {
    look({ at: target.value === target.dataset.now ? "" : target.value });
  } else if (target.matches("[data-choose]")) {
    look({ target: "", [target.name]: target.value });
  } else if (target.closest("#options")) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(look, target.type === "text" ? TYPING_MS : 0);
  } else if (target.matches("#sheet select[name=target]") && target.form.querySelector("[data-per-target]")) {
    open("form", { verb: target.form.verb.value, target: target.value });
  }
});

const typed = [];
let recalled = 0;
let queue = Promise.resolve();

// Lines typed quickly wait their turn. A refused one comes back, to be corrected.
function enter() {
  const text = line.value.trim();
  if (!text) return;
  line.value = "";
  recalled = typed.push(text);
  queue = queue.then(async () => {
    if (document.getElementById("lost").hidden) await caughtUp();
    if (!(await send({ line: text }))) line.value ||= text;
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const roster = document.querySelector("dialog[open] [data-upload]");
  event.preventDefault();
  if (form.id === "command") enter();
  else if ("upload" in form.dataset) upload(form);
  else if (roster) upload(roster, Object.fromEntries(new FormData(form))); // a latecomer's die
  else if (form.closest("dialog")) send(Object.fromEntries(new FormData(form)), form.dataset.path);
});

line.addEventListener("keydown", (event) => {
  const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!move) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + move));
  line.value = typed[recalled] ?? "";
});

const WITH_CTRL = { Z: "#undo", "Shift Z": "#redo", Y: "#redo" };
const PLAIN = { N: "#flow .primary", A: "#actions [data-do]", "/": "#command input", Slash: "#command input" };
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
  const writing = target.matches("select, input:not([type=range], [type=checkbox])");
  const fromEmptyBox = target === line && !line.value && (event.ctrlKey || event.metaKey);
  if (event.repeat || document.querySelector("dialog[open]") || (writing && !fromEmptyBox)) return;
  const wanted = shortcut(event);
  if (!wanted) return;
  event.preventDefault();
  const control = document.querySelector(wanted);
  PRESSED.includes(wanted) ? control?.click() : control?.focus();
});
