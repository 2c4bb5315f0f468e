// The GM's addresses. The server puts the key in no page, so links are given it here.

const key = new URLSearchParams(location.search).get("key");

function keyed(path) {
  const url = new URL(path, location.origin);
  url.searchParams.set("key", key);
  return url;
}

// For a request. On the table's page it names the fight that is shown.
export function address(path, query = {}) {
  const url = keyed(`/${path}`);
  const { sitting } = document.body.dataset;
  for (const [name, value] of Object.entries({ ...query, ...(sitting && { sitting }) })) {
    url.searchParams.set(name, value);
  }
  return url.href;
}

export function keyLinks(root) {
  for (const link of root.querySelectorAll("a[data-keyed]")) link.href = keyed(link.getAttribute("href"));
}

keyLinks(document);
