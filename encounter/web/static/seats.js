// The GM's side of the seats: handing out links, seeing who is ready, and rolling for a player.

import { address } from "./address.js";
import { call, takeRolls } from "./api.js";
import { follow } from "./live.js";
import { complain } from "./requests.js";

const dialog = document.getElementById("seats");
const die = document.getElementById("seats-die");
const ask = document.getElementById("ask");

let rolled;
let givingWay = false;

async function show(order) {
  const { html, problem } = await call("POST", address("seats"), order);
  if (problem) return complain(problem);
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".who [aria-pressed=true]")?.focus();
}

async function send(method, order) {
  const { problem } = await call(method, "/api/roll", order);
  if (problem) complain(problem);
}

// Once a player has rolled, the page's own question is out of date.
function updated() {
  const count = document.getElementById("seats-rolled").textContent;
  if (ask.open && count !== (rolled ?? count)) {
    givingWay = true;
    ask.close();
  }
  rolled = count;
}

ask.addEventListener("close", () => {
  if (!givingWay && !ask.open && die.querySelector("[data-gms]")) send("DELETE");
  givingWay = false;
});

document.getElementById("seating").addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if (data.seats) show(JSON.parse(data.seats));
  if ("leave" in data) dialog.close();
  if ("callOff" in data) send("DELETE");
});

dialog.addEventListener("change", (event) => {
  const { dataset, name, value } = event.target;
  event.stopPropagation();
  show({ ...JSON.parse(dataset.seats), [name]: value });
});

takeRolls(die, (faces, form) => send("POST", { faces, expect: form.dataset.expect }));
follow(() => address("seats/events"), { updated });
