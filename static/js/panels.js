// Panels are <dialog> elements: written into the page, or fetched into the shared one.
import { clearRefusal, dismissToast, placeDock, refuse } from "./notices.js";

const shared = document.getElementById("panel");
const frame = shared.querySelector(".panel-frame");

export function open(dialog) {
  dismissToast();
  if (!dialog.open) dialog.showModal();
  placeDock();
}

/** Go on only if the reader agrees. Without a question there is nothing to wait for. */
export function askFirst(question, goAhead, cancel = null) {
  if (!question) return goAhead();
  const dialog = document.getElementById("ask-first");
  dialog.querySelector("#ask-first-question").textContent = question;
  dialog.querySelector("#ask-first-yes").onclick = () => {
    dialog.close();
    placeDock();
    goAhead();
  };
  dialog.querySelector("#ask-first-no").onclick = cancel;
  open(dialog);
  dialog.querySelector("#ask-first-no").focus();
}

async function fetchPanel(control) {
  control.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(control.dataset.panel, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(htmx.config.timeout),
    });
    if (!response.ok || response.redirected) {
      return refuse("That is no longer there. Reload the page.", control);
    }
    htmx.swap(frame, await response.text(), { swapStyle: "innerHTML", settleDelay: 0 });
    open(shared);
    if (!frame.contains(document.activeElement)) frame.querySelector("button").focus();
  } catch {
    refuse("This needs the connection. Try again in a moment.", control);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-open], [data-panel], [data-close]");
  if (target.matches("dialog")) target.close();
  if (control?.matches("[data-close]")) control.closest("dialog").close();
  if (control?.dataset.open) open(document.getElementById(control.dataset.open));
  if (control?.dataset.panel) fetchPanel(control);
});

// In a panel with a pad, digits go to its amount, or to the face of the die that they spell.
let spelled = "";
document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
  const dialog = target.closest("dialog");
  if (!dialog || ctrlKey || metaKey || altKey || !/^\d$/.test(key)) return;
  if (target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) return;
  const face = (digits) => dialog.querySelector(`.keys [value="${digits}"]`);
  spelled = target === face(spelled) && face(spelled + key) ? spelled + key : key;
  (dialog.querySelector(".amount input") ?? face(spelled))?.focus();
});

document.addEventListener(
  "close",
  ({ target }) => {
    if (target.querySelector("#refusal")) clearRefusal();
    if (target === shared && !shared.open) frame.replaceChildren();
    placeDock();
  },
  { capture: true },
);
