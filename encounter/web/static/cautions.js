// What a campaign has to say above the GM's page, or the Party page.

import { address } from "./address.js";
import { onChangeElsewhere, tellOtherWindows } from "./other_windows.js";
import { patch } from "./patch.js";
import { request } from "./requests.js";

const region = document.getElementById("cautions");

const placeOn = ({ dataset, max }) => ({ record: Number(dataset.record), step: Number(dataset.now), last: Number(max) });

let seen = placeOn(document.getElementById("scrub"));
let asked = 0;
let dismissed;

const isAtRest = () => document.querySelector("body.party, #flow [data-ended], #cautions :is([data-post], [data-name=left])");

async function refreshCautions() {
  const turn = ++asked;
  const { html } = region ? await request(address("cautions")) : {};
  if (html !== undefined && turn === asked) patch(region, html);
  if (region?.textContent === dismissed) region?.replaceChildren();
}

export const cautionsChanged = () => refreshCautions().then(tellOtherWindows);

onChangeElsewhere(() => isAtRest() && refreshCautions());

// The server reads the whole log to answer, so it isn't asked while a fight is simply played on.
export function followCautions(timeline) {
  const [before, now] = [seen, (seen = placeOn(timeline))];
  const onlyWentOn = before.step === before.last && now.step - before.step === now.record - before.record;
  if (now.record !== before.record && (isAtRest() || !onlyWentOn)) cautionsChanged();
}

export function dismissCautions() {
  dismissed = region.textContent;
  region.replaceChildren();
}
