// A player's phone. The server writes each command and each of its options; nothing here knows a rule.

import { address } from "./address.js";
import { call, takeRolls } from "./api.js";
import { follow } from "./live.js";

const SHOWN_ON_THE_PAGE = ["need-dice", "waiting"];
const notice = document.getElementById("notice");
const dialog = document.getElementById("action");
const banner = () => document.querySelector(".call");

let look = {};
let sending = false;
let [asked, called] = [banner().dataset.expect, ""];

const reconnect = follow(() => address("seat/events", look), { updated, lost });

function updated() {
  const { expect } = banner().dataset;
  if (expect !== asked) {
    dialog.close(); // it was opened for a moment that has passed
    if (!sending) notice.textContent = "";
  }
  const calling = banner().matches(".act") ? banner().querySelector("h1").textContent : "";
  if (calling && calling !== called) {
    document.querySelector("[name=tab][value=act]").checked = true;
    scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  [asked, called] = [expect, calling];
}

// A socket doesn't say why it was refused. If the link was revoked, the page will.
async function lost() {
  const { code } = await call("GET", "/api/state");
  if (code === "bad-key") location.reload();
}

async function send(method, path, order) {
  if (sending) return;
  sending = true;
  notice.textContent = "";
  const { problem, code } = await call(method, path, order);
  sending = false;
  if (!problem || SHOWN_ON_THE_PAGE.includes(code)) return dialog.close();
  (dialog.open ? dialog.querySelector(".problem") : notice).textContent = problem;
}

function line(form) {
  const parts = [...form.querySelectorAll("input:checked, select")].map((it) => it.value);
  const numbers = [...form.querySelectorAll("[data-key]")].filter((it) => it.value);
  return [form.dataset.line, ...parts, ...numbers.map((it) => `${it.dataset.key}=${it.value}`)].join(" ");
}

async function offer(command) {
  const { html, problem = "" } = await call("GET", address("seat/form", { command }));
  notice.textContent = problem;
  if (!html) return;
  dialog.innerHTML = html;
  dialog.showModal();
}

function pick(picked) {
  look = { ...look, ...picked };
  reconnect();
}

document.addEventListener("click", ({ target, detail }) => {
  if (target === notice) notice.textContent = "";
  if (target === dialog) dialog.close();
  const data = target.closest("button")?.dataset ?? {};
  if (data.target) pick({ target: data.target });
  if (data.actor) pick({ actor: data.actor });
  if (data.line) offer(data.line);
  if (data.send && detail < 2) send("POST", "/api/do", { command: data.send, expect: asked });
  if ("callOff" in data) send("DELETE", "/api/roll");
  if ("close" in data) dialog.close();
});

dialog.addEventListener("change", async ({ target: { form } }) => {
  const command = line(form);
  const { html = "", problem = "" } = await call("GET", address("seat/form", { command, only: "" }));
  if (command !== line(form)) return;
  form.querySelector("#working").innerHTML = html;
  form.querySelector(".problem").textContent = problem;
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  send("POST", "/api/do", { command: line(event.target), expect: event.target.dataset.expect });
});

takeRolls(document.getElementById("die"), (faces) => send("POST", "/api/roll", { faces, expect: asked }));
