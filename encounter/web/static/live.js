// Keep a page's regions up to date from the server, and mend the connection when it is lost.

import { patch } from "./patch.js";

const SILENCE_MS = 8000; // the server pings more often than this
const RETRY_MS = 700;

// `address` is asked for each time. Gives a function that connects afresh.
export function follow(address, { updated, lost } = {}) {
  const banner = document.getElementById("lost");
  let stream, timer;

  function hangUp() {
    stream?.close();
    clearTimeout(timer);
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(fail, SILENCE_MS);
  }

  function fail() {
    hangUp();
    banner.hidden = false;
    timer = setTimeout(connect, RETRY_MS);
    lost?.();
  }

  function connect() {
    hangUp();
    stream = new EventSource(address());
    stream.onerror = fail;
    stream.addEventListener("ping", expectNews);
    stream.onmessage = ({ data }) => {
      expectNews();
      banner.hidden = true;
      for (const [name, html] of Object.entries(JSON.parse(data))) {
        patch(document.getElementById(name), html);
      }
      updated?.();
    };
    expectNews();
  }

  // A browser allows six connections to one server, so tabs in the background give theirs up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
  addEventListener("offline", fail);
  if (!document.hidden) connect();
  return connect;
}

let revealed;

// When the turn passes, scroll the lists that have their own scroll bars, and never the page.
export function revealTurn() {
  const card = document.querySelector(".card.acting") ?? document.querySelector(".card.has-turn");
  if (card?.dataset.name === revealed) return;
  revealed = card?.dataset.name;
  for (const list of document.querySelectorAll(".combatants, #cards")) bringUp(card, list);
  bringUp(document.querySelector(".node.has-turn"), document.getElementById("picture"));
}

function bringUp(item, list) {
  if (!item) return;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  const inSight = inner.top >= outer.top && inner.bottom <= outer.bottom - outer.height / 8;
  if (!inSight) list.scrollTop += inner.top - outer.top - outer.height / 4;
}
