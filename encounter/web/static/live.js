// Keep a page's regions up to date from the server, and mend the connection when it is lost.

import { morph } from "./morph.js";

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
        morph(document.getElementById(name), html);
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

// Scroll a list that has its own scroll bar, and never the whole page, to whoever acts.
export function revealTurn() {
  const list = document.querySelector(".combatants");
  const card = list.querySelector(".acting") ?? list.querySelector(".has-turn");
  if (card?.dataset.name !== revealed && list.scrollHeight > list.clientHeight) {
    card?.scrollIntoView({ block: "nearest" });
  }
  revealed = card?.dataset.name;
}

let revealed;
