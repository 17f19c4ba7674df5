// Writes leave one at a time, in order. Until it is answered, each is also stored under its user's
// name, for any later page of theirs to send. Its Idempotency-Key makes it act exactly once, however
// often and from however many tabs it is sent.
import { setOutage } from "./notices.js";
import { askFirst } from "./panels.js";

const TIMEOUT_MS = 10000;
const UPLOAD_TIMEOUT_MS = 30 * 60 * 1000;
const OVERDUE_MS = 6 * 60 * 60 * 1000;
const RETRY_MS = [300, 700, 1500, 3000];
const SERVER_AWAY = [408, 502, 503, 504];
const csrf = document.querySelector("meta[name=csrf-token]").content;
const SHELF = `outbox ${document.body.dataset.viewer} `;
let queue = [];
let running = false;
let stalled = false;

/** Fires "answer" for each write that the server answered, and "idle" when none is left. */
export const outbox = new EventTarget();
export const waiting = () => queue;

// randomUUID is missing on plain http, which is how a table's phones reach a laptop.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isUpload = (write) => write.fields.some(([, value]) => value instanceof File);
const holdsPassword = (write) => write.form?.querySelector("[type=password]");

/** Whether the page's user is no longer the one signed in. The CSRF check answers with a page. */
export const isSignedOut = ({ redirected, status, headers }) =>
  redirected || (status === 403 && headers.get("Content-Type").startsWith("text/html"));

function report() {
  const taps = queue.length === 1 ? "1 change is" : `${queue.length} changes are`;
  setOutage("outbox", stalled ? `Offline. ${taps} waiting to be sent.` : null);
}

function bodyOf(write) {
  if (!isUpload(write)) return new URLSearchParams(write.fields);
  const body = new FormData();
  for (const [name, value] of write.fields) body.append(name, value);
  return body;
}

async function attempt(write) {
  try {
    const response = await fetch(write.url, {
      method: "POST",
      body: bodyOf(write),
      signal: AbortSignal.timeout(isUpload(write) ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS),
      headers: {
        "HX-Request": "true",
        "HX-Current-URL": location.href,
        "Idempotency-Key": write.key,
        "X-CSRFToken": csrf,
      },
    });
    if (SERVER_AWAY.includes(response.status)) return null;
    return { write, response, text: await response.text() };
  } catch {
    return null;
  }
}

async function flush() {
  if (running) return;
  running = true;
  let failures = 0;
  while (queue.length) {
    const answer = await attempt(queue[0]);
    if (answer) queue = queue.filter((write) => write.key !== answer.write.key);
    if (answer && !isSignedOut(answer.response)) localStorage.removeItem(SHELF + answer.write.key);
    stalled = !answer && queue.length > 0;
    report();
    if (answer) {
      failures = 0;
      outbox.dispatchEvent(new CustomEvent("answer", { detail: answer }));
    } else {
      const delay = RETRY_MS[failures++] ?? RETRY_MS.at(-1);
      await new Promise((resume) => setTimeout(resume, delay));
    }
  }
  running = false;
  outbox.dispatchEvent(new Event("idle"));
}

function adopt(writes) {
  queue = [...queue, ...writes].sort((one, other) => one.made - other.made);
  flush();
}

/** Last week's attack must not land in tonight's game unasked. */
function offer(writes) {
  const day = new Date(writes[0].made).toLocaleDateString("en", { month: "long", day: "numeric" });
  const [changes, them] = writes.length === 1 ? ["A change", "it"] : [`${writes.length} changes`, "them"];
  askFirst(
    `${changes} from ${day} may never have reached the server. Go ahead to send ${them}, or cancel to drop ${them}.`,
    () => adopt(writes),
    () => writes.forEach(({ key }) => localStorage.removeItem(SHELF + key)),
  );
}

/** Send what this user's other pages have left waiting, such as a tab that was closed offline. */
export function takeOver() {
  const left = Object.entries(localStorage)
    .filter(([name]) => name.startsWith(SHELF))
    .map(([, text]) => JSON.parse(text))
    .filter(({ key }) => !queue.some((write) => write.key === key));
  const overdue = left.filter(({ made }) => made < Date.now() - OVERDUE_MS);
  adopt(left.filter((write) => !overdue.includes(write)));
  if (overdue.length) offer(overdue);
}

document.addEventListener("visibilitychange", () => document.hidden || takeOver());
// While a page was in the browser's cache, the pages after it may have sent its writes.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  queue = [];
  takeOver();
});

/** Queue a write: its url, its [name, value] fields, and the control and form that it came from. */
export function send(given) {
  const made = Math.max(Date.now(), (queue.at(-1)?.made ?? 0) + 1);
  const write = { key: newKey(), ...given, made };
  queue.push(write);
  report();
  flush();
  if (isUpload(write) || holdsPassword(write)) return;
  localStorage.setItem(SHELF + write.key, JSON.stringify(write, ["url", "fields", "key", "made"]));
}
