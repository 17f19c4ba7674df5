// Small behaviours that a template asks for with a data attribute.
import { restoreDrafts } from "./fields.js";
import { announce, dismissToast, refuse } from "./notices.js";

// A button that cannot be used stays focusable, and says why instead of acting.
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("[aria-disabled=true]");
    if (!control) return;
    event.preventDefault();
    event.stopPropagation();
    refuse(control.title, control);
  },
  { capture: true },
);

// The second half of a double tap lands on a guard, not on the button or on whatever has taken its
// place. Buttons that count their taps say so with data-repeat.
const DOUBLE_TAP_MS = 350;
const ACTING = "[data-post], [data-send] [type=submit], #ask-first-yes";
const guard = document.getElementById("tap-guard");
let guardTimer;

document.addEventListener("click", ({ target, detail: byPointer, clientX, clientY }) => {
  if (!byPointer || !target.closest(ACTING) || target.closest("[data-repeat]")) return;
  Object.assign(guard.style, { left: `${clientX}px`, top: `${clientY}px` });
  guard.hidden = false;
  clearTimeout(guardTimer);
  guardTimer = setTimeout(() => (guard.hidden = true), DOUBLE_TAP_MS);
});
guard.addEventListener("mousedown", (event) => event.preventDefault()); // Focus stays where it is.

function fill(control) {
  const field = document.getElementById(control.dataset.fill);
  field.value = control.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// The clipboard API is missing on plain http; the older command works everywhere.
function copy(control) {
  document.getElementById(control.dataset.copy).select();
  announce(document.execCommand("copy") ? "Copied." : "Selected, ready to copy.");
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button");
  if (control?.dataset.fill) fill(control);
  if (control?.dataset.copy) copy(control);
  if (control?.matches("[data-dismiss]")) dismissToast();
});

document.addEventListener("htmx:afterSettle", ({ target }) => restoreDrafts(target));
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => refuse("That could not be loaded.", target));
}

const tab = document.querySelector(".tabs [aria-current]");
tab?.parentNode.scrollTo(tab.offsetLeft + (tab.offsetWidth - tab.parentNode.offsetWidth) / 2, 0);

// An option that unfolds near the bottom of a panel would otherwise open out of sight.
document.addEventListener("click", ({ target }) => {
  const offer = target.closest(".offer > summary")?.parentNode;
  if (offer) requestAnimationFrame(() => offer.scrollIntoView({ block: "nearest" }));
});
