// Dark or light: ?theme= in the address, then the last choice, then the system's.
// It is no module, so that it runs before the page is first drawn.
{
  const root = document.documentElement;
  const chosen = new URLSearchParams(location.search).get("theme") ?? localStorage.getItem("theme");
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}
