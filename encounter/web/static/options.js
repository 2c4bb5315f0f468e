// The options and dice that are typed above the actions. They stay until an action uses them.

import { filled } from "./filled.js";

const KINDS = { options: () => true, dice: (input) => "die" in input.dataset, flags: (input) => input.type === "checkbox" };

const form = () => document.getElementById("options");
const weapons = new Map(); // what each actor last chose under "With"

let spent = []; // the fields that the order under way will use up

export function options(wanted = () => true) {
  return form() ? filled(form(), (input) => wanted(input) && (input.type === "checkbox" || input.value !== input.defaultValue)) : {};
}

// The options to send with a button's order. `takes` is one of KINDS, or nothing.
export function take(takes, { verb, power } = {}) {
  const byVerb = JSON.parse(form()?.dataset.untaken ?? "{}");
  const untaken = byVerb[`${verb} ${power}`] ?? byVerb[verb] ?? [];
  const isTaken = ({ name }) => !untaken.includes(name) && (!name.startsWith("spend:") || name === `spend:${power}`);
  const taken = takes ? options((input) => KINDS[takes](input) && isTaken(input)) : {};
  spent = Object.keys(taken).filter((name) => name !== "with");
  return taken;
}

export function clearSpent() {
  for (const input of form()?.elements ?? []) {
    if (spent.includes(input.name)) input.type === "checkbox" ? (input.checked = false) : (input.value = input.defaultValue ?? "");
  }
  spent = [];
  say("");
}

// What was typed for one actor mustn't serve another, so it goes, and the page says so.
export function clearOptions() {
  const typed = options(({ name }) => name !== "with" && !spent.includes(name));
  const inputs = [...(form()?.elements ?? [])].filter(({ name }) => typed[name]);
  const names = inputs.map((input) => input.labels[0].firstChild.textContent.trim() || input.labels[0].textContent.trim());
  form()?.reset();
  say(names.length ? `${form().dataset.cleared} ${names.join(", ")}` : "");
}

function say(text) {
  const note = document.getElementById("cleared");
  if (note) note.textContent = text;
}

export function keepWeapon() {
  const select = form()?.elements.with;
  if (!select) return;
  select.value = weapons.get(form().dataset.actor) ?? "";
  if (select.selectedIndex < 0) select.value = ""; // it has left their hand
}

document.addEventListener("input", ({ target }) => {
  if (target.form && target.form === form()) say("");
});

document.addEventListener("change", ({ target }) => {
  if (target === form()?.elements.with) weapons.set(form().dataset.actor, target.value);
});
