// The players' page only listens, and keeps what it shows as large as will fit.

import { follow, revealTurn } from "./live.js";
import { camera } from "./map_stage.js";

const SIZES = [2.4, 2.1, 1.85, 1.6, 1.4, 1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6];
const [board, story] = [document.querySelector(".combatants"), document.getElementById("story")];
let occasion, size;

function fit(box, largest, fits) {
  for (const size of SIZES.filter((it) => it <= largest)) {
    box.style.setProperty("--fit", size);
    if (fits()) return size;
  }
  return SIZES.at(-1);
}

function fitAll() {
  camera.keepUp();
  // For one cast on one screen the cards only shrink, or they would jump about at every step.
  const now = String([board.querySelectorAll(".card").length, innerWidth, innerHeight, document.body.className]);
  size = fit(board, now === occasion ? size : Infinity, () => board.scrollHeight <= board.clientHeight);
  occasion = now;
  const latest = story.querySelector(".entry");
  fit(story, 1, () => !latest || latest.offsetTop + latest.offsetHeight <= story.clientHeight);
  revealTurn();
}

addEventListener("resize", fitAll);
fitAll();
follow(() => "/players/events", { updated: fitAll });
