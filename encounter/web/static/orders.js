// Sending the GM's orders, and showing the answers: a notice, a form, a file, or a question for a die.

import { address, record, wrote } from "./view.js";

const NOTICE_MS = 5000;
const notice = document.getElementById("notice");
const sheet = document.getElementById("sheet");
const ask = document.getElementById("ask");

let sending = false;
let noticeTimer;

export function tell(text, kind = "") {
  clearTimeout(noticeTimer);
  notice.textContent = text;
  notice.className = kind;
  if (!kind) noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

async function request(url, options) {
  try {
    return await (await fetch(url, options)).json();
  } catch {
    return { error: notice.dataset.unreachable };
  }
}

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

// Saved from memory: a browser marks a file with its address, and the server's holds the key.
export async function download(query, name) {
  const { file, error } = await request(address("export", query));
  if (error) return refuse({ error }, sheet);
  const href = URL.createObjectURL(new Blob([file]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

// True unless it was refused. `post` is given the record to expect, and makes the request.
async function write(post) {
  if (sending) return false;
  const dialog = [ask, sheet].find((one) => one.open);
  const expect = Number(dialog?.dataset.expect ?? record());
  sending = true;
  const reply = await post(expect);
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

export function send(order) {
  return write((expect) =>
    request(address("do"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...order, expect }),
    }),
  );
}

export function upload(form, dice = {}) {
  const { files: _, ...query } = Object.fromEntries(new FormData(form));
  const body = new Blob([...form.files.files].flatMap((file) => [`${file.size} ${file.name}\n`, file]));
  return write((expect) => request(address("roster", { ...query, ...dice, expect }), { method: "POST", body }));
}
