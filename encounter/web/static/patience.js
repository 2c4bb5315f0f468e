// Requests that say so when the server keeps them waiting.

const SLOW_MS = 2000;
const GIVE_UP_MS = 60_000; // or one lost write would hold up all the page's later ones
const banner = document.getElementById("slow");

let late = 0;

export async function fetchPatiently(url, options = {}) {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    banner.hidden = !++late;
  }, SLOW_MS);
  const reads = (options.method ?? "GET") === "GET";
  try {
    return await fetch(url, { ...options, signal: reads ? null : AbortSignal.timeout(GIVE_UP_MS) });
  } finally {
    clearTimeout(timer);
    if (isLate) banner.hidden = !--late;
  }
}
