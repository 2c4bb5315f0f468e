// Bring a region up to date in place, keeping focus, open checks and whatever is half typed.

const sources = new WeakMap(); // an element -> the server's HTML that it now shows

export function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  updateChildren(region, template.content);
}

function sourceOf(node) {
  if (!sources.has(node)) sources.set(node, node.outerHTML ?? node.data);
  return sources.get(node);
}

function keyOf(node) {
  const key = node.id || node.dataset?.name || node.dataset?.verb || node.getAttribute?.("name") || "";
  // An entry of the story is never turned into another, which would inherit its open checks.
  return node.matches?.(".entry") ? node.textContent : `${node.nodeName} ${key}`;
}

function updateChildren(parent, model) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
  }
  const children = [...model.childNodes].map((wanted) => {
    const old = spare.get(keyOf(wanted))?.shift();
    return old ? update(old, wanted) : wanted;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const node of children) {
    if (node === place) place = place.nextSibling;
    else if (node.contains(document.activeElement)) place = skipTo(node, place);
    else parent.insertBefore(node, place);
  }
}

// Moving an element takes its focus away, so the others are moved round it.
function skipTo(node, place) {
  const passed = [];
  for (; place !== node; place = place.nextSibling) passed.push(place);
  node.after(...passed);
  return node.nextSibling;
}

function update(node, wanted) {
  const source = sourceOf(wanted);
  if (sourceOf(node) === source) return node;
  sources.set(node, source);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = wanted.data;
    return node;
  }
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  updateChildren(node, wanted);
  return node;
}
