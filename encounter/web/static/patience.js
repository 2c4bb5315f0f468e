// Saying so when the server keeps a page waiting.

const SLOW_MS = 2000;
const GIVE_UP_MS = 60_000; // or one lost write would hold up all the page's later ones
const banner = document.getElementById("slow");
const late = new Set();

function show() {
  banner.hidden = !late.size;
  banner.togglePopover?.(!banner.hidden); // so that it is above any open dialog
}

// Gives a function that ends the wait.
export function beginWait() {
  const timer = setTimeout(() => {
    late.add(timer);
    show();
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    if (late.delete(timer)) show();
  };
}

// A page keeps the language that it was loaded in, whatever another tab switches to.
export function inPagesLanguage(address) {
  const url = new URL(address, location);
  url.searchParams.set("lang", document.documentElement.lang);
  return url.href;
}

export function fetchPatiently(url, options = {}) {
  const reads = (options.method ?? "GET") === "GET";
  const signal = options.signal ?? (reads ? null : AbortSignal.timeout?.(GIVE_UP_MS));
  return fetch(inPagesLanguage(url), { ...options, signal }).finally(beginWait());
}
