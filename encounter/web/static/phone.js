// A player's phone. The server writes each command; nothing here knows a rule.

import { address } from "./address.js";
import { call, takeRolls } from "./api.js";
import { filled } from "./filled.js";
import { follow } from "./live.js";
import { handleMap, refreshMap } from "./map_errands.js";

// Other refusals hint at what to type, and a phone has no command box.
const PLAIN_HINTS = ["not-now", "waiting", "stale", "flood"];
const CANCELLED = "cancelled";
const notice = document.getElementById("notice");
const taken = document.getElementById("taken");
const dialog = document.getElementById("action");
const banner = () => document.querySelector(".call");

let look = {};
let revealed;
let sending; // the order that is on its way
let withdrawal; // cancels it
let isFormSent = false; // it came from the open form
let checked; // the latest question to the server about the open form
let isPutAside = false; // the form has made way for a roll, and comes back after it
let [asked, called] = [banner().dataset.expect, ""];

const reconnect = follow(() => address("seat/events", look), { updated, lost });

function updated() {
  const { expect } = banner().dataset;
  const calling = banner().matches(".act") ? banner().querySelector("h1").textContent : "";
  document.body.classList.remove("behind");
  keepForm(expect);
  refreshMap();
  revealTarget();
  const [actions, map] = document.querySelectorAll("[name=tab]");
  if (map.checked && !document.body.matches(".mapped")) actions.checked = true;
  if (calling && calling !== called) {
    actions.checked = true;
    scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  [asked, called] = [expect, calling];
}

// A form that is half filled in outlasts a roll or a new round, and says that things have changed.
function keepForm(expect) {
  const form = dialog.querySelector("form");
  if (sending || !(dialog.open || isPutAside)) return;
  const isOtherFight = form.dataset.expect.split(".")[0] !== expect.split(".")[0];
  isPutAside = !isOtherFight && Boolean(document.querySelector("#die form"));
  if (isPutAside || isOtherFight) return dialog.close();
  if (!dialog.open) dialog.showModal();
  if (form.dataset.expect === expect) return;
  form.dataset.expect = expect;
  form.querySelector(".changed").hidden = false;
  check(form);
}

// A target who was tapped on the map may be far along the row.
function revealTarget() {
  const row = document.getElementById("targets");
  const picked = row.querySelector("[aria-pressed=true]");
  if (!picked || picked.dataset.name === revealed) return;
  revealed = picked.dataset.name;
  const [inner, outer] = [picked.getBoundingClientRect(), row.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) row.scrollLeft += inner.left - outer.left - outer.width / 3;
}

// A socket doesn't say why it was refused. If the link was revoked, the page will.
async function lost() {
  withdrawal?.abort();
  const { code } = await call("GET", "/api/state");
  if (code === "bad-key") location.reload();
}

function complain(problem) {
  (dialog.open ? dialog.querySelector(".problem") : notice).textContent = problem;
}

async function send(method, path, order) {
  const sent = JSON.stringify([method, path, order]);
  if (sending) return sent === sending || complain(notice.dataset.busy);
  [sending, isFormSent] = [sent, dialog.open];
  notice.textContent = "";
  // An action may wait a long time for its turn, so it has no time limit.
  const { signal } = (withdrawal = new AbortController());
  const isAction = Boolean(order?.command);
  const { problem, hint, code, kept, text, wait } = await call(method, path, order, isAction ? signal : undefined);
  [sending, isFormSent] = [undefined, false];
  if (isAction && signal.reason === CANCELLED) return;
  if (problem && !kept) {
    keepForm(asked);
    return complain(hint && PLAIN_HINTS.includes(code) ? `${problem} ${hint}` : problem);
  }
  taken.hidden = !order?.faces || Boolean(text || wait); // a roll whose result is the GM's secret
  if (!taken.hidden) setTimeout(() => (taken.hidden = true), 8000);
  dialog.close();
  scrollTo(0, 0); // where the result is
  keepForm(asked);
}

const ask = (query) => call("GET", address("seat/form", query));

async function offer(command) {
  const asking = (checked = ask({ command }));
  const { html, problem } = await asking;
  if (asking !== checked) return; // a later tap has taken its place
  notice.textContent = problem ?? "";
  if (!html) return;
  dialog.innerHTML = html;
  dialog.showModal();
}

// Asks which command the form now makes, and shows its check or its refusal.
async function check(form) {
  const asking = (checked = ask(filled(form)));
  const answer = await asking;
  if (asking === checked) {
    form.querySelector("#working").innerHTML = answer.html ?? "";
    form.querySelector(".problem").textContent = answer.problem ?? "";
  }
  return answer;
}

function pick(picked) {
  look = { ...look, ...picked };
  document.body.classList.add("behind"); // the buttons are still those of the last pick
  reconnect();
}

document.addEventListener("click", ({ target, detail }) => {
  if (target === notice) notice.textContent = "";
  if (target === dialog && !isFormSent) dialog.close();
  const data = target.closest("button")?.dataset ?? {};
  if (data.target) pick({ target: data.target });
  if (data.actor) pick({ actor: data.actor, picked_at: asked, target: "" });
  if (data.line) offer(data.line);
  if (data.send && detail < 2) send("POST", "/api/do", { command: data.send, expect: asked });
  if ("callOff" in data) send("DELETE", "/api/roll");
  if ("close" in data) cancelForm();
});

function cancelForm() {
  if (isFormSent) withdrawal.abort(CANCELLED);
  dialog.close();
}

dialog.addEventListener("cancel", cancelForm);

// Where one can aim, for instance, depends on the target. Choices that are still offered stay.
async function refit(form) {
  const asking = (checked = ask(filled(form, (it) => it.type === "hidden" || it.name === "targets")));
  const { command } = await asking;
  const { html } = command ? await ask({ command }) : {};
  if (!html || asking !== checked) return;
  const fresh = document.createRange().createContextualFragment(html);
  for (const list of fresh.querySelectorAll("select")) {
    const chosen = form.elements[list.name]?.value;
    if ([...list.options].some((it) => it.value === chosen)) list.value = chosen;
  }
  form.querySelector(".lists").replaceWith(fresh.querySelector(".lists"));
}

dialog.addEventListener("change", async ({ target: { form, name } }) => {
  if (name === "targets") await refit(form);
  check(form);
});

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const { expect } = form.dataset;
  const { command } = await check(form);
  if (command && dialog.open) send("POST", "/api/do", { command, expect });
});

// The server makes a command of an order from the map, and `then` is given it.
async function spell(order, then) {
  const { command, problem } = await ask(order);
  command ? then(command) : (notice.textContent = problem);
}

handleMap({
  asksFirst: true, // a player can't undo
  pick: (target) => pick({ target }),
  send: (order) => spell(order, (command) => send("POST", "/api/do", { command, expect: asked })),
  use: (order) => spell(order, offer),
  foresee: (order) => call("GET", address("seat/aim", order)).then((it) => ({ ...it, error: it.problem })),
});

takeRolls(document.getElementById("die"), (faces, form) => send("POST", "/api/roll", { faces, expect: form.dataset.expect }));
