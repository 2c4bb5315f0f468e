// Dark or light: ?theme= in the address, then the last choice, then the system's.
// It is no module, so that it runs before the page is first drawn.
{
  const root = document.documentElement;
  let storage;
  try {
    storage = localStorage;
  } catch {
    // A browser that blocks cookies refuses this too, so the choice lasts only for this page.
  }
  const chosen = new URLSearchParams(location.search).get("theme") ?? storage?.getItem("theme");
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    storage?.setItem("theme", root.dataset.theme);
  });
}
