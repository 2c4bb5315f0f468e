// What a campaign has to say above the GM's page, or the Party page.

import { address } from "./address.js";
import { patch } from "./patch.js";
import { request } from "./requests.js";

const region = document.getElementById("cautions");

export async function refreshCautions() {
  const { html } = region ? await request(address("cautions")) : {};
  if (html !== undefined) patch(region, html);
}

export const dismissCautions = () => region.replaceChildren();
