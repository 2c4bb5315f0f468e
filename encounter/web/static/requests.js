// Asking the server for something, and telling the GM what it said.

import { address } from "./address.js";
import { fetchPatiently } from "./patience.js";

const NOTICE_MS = 5000;
const SAVING_MS = 60_000;
const notice = document.getElementById("notice");

let noticeTimer;

// A notice with a kind stays until it is dismissed or replaced.
export function tell(text, kind = "") {
  clearTimeout(noticeTimer);
  notice.textContent = text;
  notice.className = kind;
  if (!kind) noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

export function complain(error) {
  const inDialog = document.querySelector("dialog[open] .problem");
  inDialog ? (inDialog.textContent = error) : tell(error, "problem");
}

export async function request(url, options) {
  try {
    return await (await fetchPatiently(url, options)).json();
  } catch {
    return { error: notice.dataset.unreachable };
  }
}

export function post(path, order) {
  const headers = { "Content-Type": "application/json" };
  return request(address(path), { method: "POST", headers, body: JSON.stringify(order) });
}

// Saved from memory: a browser marks a file with its address, and the server's holds the key.
export async function download({ dataset }) {
  const { file, name, error } = await request(address(dataset.download, JSON.parse(dataset.query)));
  if (error) return complain(error);
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS); // Safari reads it only after the click
}
