// The GM's board and fight: panels open for the ticked characters, and keys press buttons.
const OFF = "shortcuts off";
const UNMARKED = { u: ".events .undo", b: "#table-tabs > :first-child", f: "#table-tabs > [href$='/fight/']" };

document.addEventListener(
  "click",
  ({ target }) => {
    const opener = target.closest("[data-pick]");
    if (!opener) return;
    const ticked = [...document.querySelectorAll("input[form=pick]:checked")];
    const query = new URLSearchParams(ticked.map((box) => [box.name, box.value]));
    opener.dataset.panel = opener.dataset.pick + (ticked.length ? `?${query}` : "");
  },
  { capture: true },
);

const controlFor = (key) => document.querySelector(UNMARKED[key] ?? `[aria-keyshortcuts="${CSS.escape(key)}"]`);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || localStorage.getItem(OFF)) return;
  // A panel's field keeps the focus for a moment after the panel has closed.
  const typing = target.matches("input:not([type=checkbox]), textarea, select") && !target.closest("dialog");
  if (typing || document.querySelector("dialog[open]")) return;
  if (key === "0") return document.getElementById("pick")?.reset();
  const control = controlFor(key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("htmx:afterSwap", () => {
  const choice = document.getElementById("use-shortcuts");
  if (choice) choice.checked = !localStorage.getItem(OFF);
});
document.addEventListener("change", ({ target }) => {
  if (target.id === "use-shortcuts") localStorage.setItem(OFF, target.checked ? "" : "true");
});
