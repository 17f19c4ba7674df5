// Everything that the page tells its reader: results, refusals and the state of the connection.
const TOAST_MS = 12000;
const dock = document.getElementById("dock");
const tray = document.getElementById("tray");
const announcer = document.getElementById("announcer");
const offline = document.getElementById("offline");
const outages = new Map();
let lastUsed;

/** An open panel makes the rest of the page inert, so the dock moves in with it. */
export function placeDock() {
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (dock.parentNode !== home) home.append(dock);
}

export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  announcer.append(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

function dismissWhenIdle(element) {
  setTimeout(() => {
    if (element.matches(":focus-within, :hover")) dismissWhenIdle(element);
    else element.remove();
  }, TOAST_MS);
}

export function toast(element) {
  dismissToast();
  tray.append(element);
  announce((element.querySelector("[data-spoken]") ?? element).textContent);
  dismissWhenIdle(element);
}

/** Another's doing goes under the reader's own result, and never over a panel or a field in use. */
export function news(element) {
  announce(element.querySelector("[data-spoken]").textContent);
  if (document.querySelector("dialog[open], textarea:focus, input:focus")) return;
  tray.querySelector(".toast:has(.news)")?.remove();
  tray.append(element);
  dismissWhenIdle(element);
}

/** A refusal stays, so that the next queued result cannot hide it. */
export function dismissToast() {
  if (tray.contains(document.activeElement)) lastUsed?.focus({ preventScroll: true });
  for (const each of tray.querySelectorAll(".toast")) each.remove();
}

export function clearRefusal() {
  document.getElementById("refusal")?.remove();
  for (const field of document.querySelectorAll("[data-send] [aria-invalid]")) {
    field.removeAttribute("aria-invalid");
  }
}

function float(note, control) {
  note.popover = "manual";
  (control.closest("dialog") ?? document.body).append(note);
  note.showPopover();
  const box = control.getBoundingClientRect();
  const left = box.left + (box.width - note.offsetWidth) / 2;
  const fitsBelow = box.bottom + note.offsetHeight + 16 < innerHeight;
  const top = fitsBelow ? box.bottom + 6 : box.top - note.offsetHeight - 6;
  note.style.left = `${Math.max(8, Math.min(left, innerWidth - note.offsetWidth - 8))}px`;
  note.style.top = `${Math.max(8, Math.min(top, innerHeight - note.offsetHeight - 8))}px`;
}

/** Say why, beside the field or button; in the tray when the control is no longer on screen. */
export function refuse(why, control) {
  clearRefusal();
  const note = document.createElement("p");
  Object.assign(note, { id: "refusal", className: "refusal", role: "alert", textContent: why });
  note.dataset.client = "";
  const wrapper = control?.closest(".field");
  if (!control?.isConnected || !control.getClientRects().length) {
    tray.prepend(note);
  } else if (wrapper) {
    wrapper.append(note);
    control.setAttribute("aria-invalid", "true");
    note.scrollIntoView({ block: "nearest" });
  } else {
    float(note, control);
  }
}

/** Each source reports its own outage, with the words for it, or null when it is over. */
export function setOutage(source, words) {
  if (words) outages.set(source, words);
  else outages.delete(source);
  offline.hidden = !outages.size;
  offline.querySelector("span").textContent = outages.get("outbox") ?? outages.get("live") ?? "";
}

// Following a link while offline would swap this page for the browser's error.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || !outages.size) return;
  event.preventDefault();
  refuse("That page needs the connection. Try again in a moment.", link);
});

// Undo and Dismiss go with their toast, and give the focus back to the page.
document.addEventListener("focusin", ({ target }) => {
  if (!dock.contains(target)) lastUsed = target;
});

const clearFloating = () => document.querySelector("#refusal[popover], #tray > #refusal")?.remove();
for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, clearFloating);
tray.querySelectorAll(".toast").forEach(dismissWhenIdle);
