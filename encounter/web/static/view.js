// What this tab of the GM's looks at (a step, an actor, a target, options), and whether it shows it.

import { address } from "./address.js";
import { follow, revealTurn } from "./live.js";

const scrub = () => document.getElementById("scrub");

let choice = {};
let asked = ""; // the address of the stream that is open
let awaited = 0; // the record of this tab's last write
let moment = scrub().dataset.moment;
let stale = true; // the page has yet to show what was asked for
let waiting = [];

// The last record that the page shows. Each write names it, so a page that is behind is refused.
export const record = () => Number(scrub().dataset.record);

export const isBehind = () => stale || record() < awaited;

export const caughtUp = () => new Promise((done) => (isBehind() ? waiting.push(done) : done()));

export function options({ dice }) {
  const form = document.getElementById("options");
  const filled = [...(form ? new FormData(form) : [])].filter(([, value]) => value);
  return Object.fromEntries(filled.filter(([name]) => dice || !form[name].matches("[data-die]")));
}

function wanted() {
  const chosen = Object.entries(choice).filter(([, value]) => value !== "");
  return address("events", { ...options({ dice: false }), ...Object.fromEntries(chosen) });
}

// One stream is opened at a time, so a dragged timeline goes as fast as the server answers.
export function look(change = {}) {
  choice = { ...choice, ...change };
  if (change.actor) clearOptions();
  if (!stale && wanted() !== asked) reconnect();
  document.body.classList.toggle("behind", isBehind());
}

// Options and dice are for one action, by one actor.
function clearOptions() {
  document.getElementById("options")?.reset();
}

export function wrote(newRecord) {
  awaited = newRecord;
  clearOptions();
  look({ at: "" });
}

function updated() {
  stale = false;
  if (moment !== scrub().dataset.moment) {
    moment = scrub().dataset.moment;
    choice = { at: choice.at ?? "" };
    clearOptions();
  }
  look();
  if (isBehind()) return;
  scrub().value = scrub().defaultValue;
  for (const option of document.querySelectorAll("[data-choose] [selected]")) option.selected = true;
  document.body.classList.toggle("elsewhen", scrub().value !== scrub().dataset.now);
  revealTurn();
  waiting.splice(0).forEach((done) => done());
}

// A restarted server has a new key, which no retry can find. Another fight needs another page.
async function lost() {
  const answer = await fetch(address("branches"), { method: "HEAD" }).catch(() => null);
  document.getElementById("restarted").hidden = answer?.status !== 403;
  if ([409, 422].includes(answer?.status)) location.reload();
}

function nextStream() {
  stale = true;
  asked = wanted();
  return asked;
}

const reconnect = follow(nextStream, { updated, lost });
document.body.classList.add("behind");
