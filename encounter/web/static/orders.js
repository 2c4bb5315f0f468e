// Sending the GM's orders to the fight, and asking for the real dice that they need.

import { address } from "./address.js";
import { post, request, tell } from "./requests.js";
import { record, wrote } from "./view.js";

const sheet = document.getElementById("sheet");
const ask = document.getElementById("ask");

let sending = false;

// A dialog's orders are for the moment at which it was opened.
function show(dialog, html, expect) {
  dialog.innerHTML = html;
  dialog.dataset.expect = expect;
  if (!dialog.open) dialog.showModal();
  const inputs = [...dialog.querySelectorAll("input:not([type=hidden])")];
  const first = inputs.find((input) => input.required && !input.value);
  (first ?? inputs.find((input) => !input.required))?.focus();
}

export async function open(path, query) {
  const expect = record();
  const reply = await request(address(path, query));
  reply.dialog ? show(sheet, reply.dialog, expect) : tell(reply.error, "problem");
}

// True unless it was refused. `make` is given the record to expect, and makes the request.
async function write(make) {
  if (sending) return false;
  const dialog = [ask, sheet].find((one) => one.open);
  const expect = Number(dialog?.dataset.expect ?? record());
  sending = true;
  const reply = await make(expect);
  sending = false;
  if (reply.error) {
    refuse(reply, dialog);
  } else if (reply.ask) {
    show(ask, reply.ask, expect);
  } else {
    ask.close();
    sheet.close();
    tell(reply.text, reply.long ? "long" : "");
    if (reply.record) wrote(reply.record);
  }
  return !reply.error;
}

function refuse({ error, code }, dialog) {
  const stale = code === "stale";
  // What was typed about a person is still good. A step's number or a die may not be.
  if (stale && dialog?.querySelector("[name=step], [name=faces]")) {
    ask.close();
    sheet.close();
  }
  if (!dialog?.open) return tell(error, "problem");
  if (stale) dialog.dataset.expect = record();
  dialog.querySelector(".problem").textContent = error;
}

export function send(order, path = "do") {
  return write((expect) => post(path, { ...order, expect }));
}

export function upload(form, dice = {}) {
  const body = new FormData(form);
  const { files: _, ...query } = Object.fromEntries(body);
  return write((expect) => request(address("roster", { ...query, ...dice, expect }), { method: "POST", body }));
}
