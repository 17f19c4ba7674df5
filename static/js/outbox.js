// Writes leave one at a time, in order. Each keeps its Idempotency-Key through every retry and
// through a reload, so it acts exactly once however often it is sent.
import { setOutage } from "./notices.js";

const TIMEOUT_MS = 10000;
const UPLOAD_TIMEOUT_MS = 120000;
const RETRY_MS = [300, 700, 1500, 3000];
const SERVER_AWAY = [408, 502, 503, 504];
const csrf = document.querySelector("meta[name=csrf-token]").content;
const stored = () => JSON.parse(sessionStorage.getItem("outbox")) ?? [];
let queue = stored();
let running = false;
let stalled = false;

/** Fires "answer" for each write that the server answered, and "idle" when none is left. */
export const outbox = new EventTarget();
export const waiting = () => queue;

// randomUUID is missing on plain http, which is how a table's phones reach a laptop.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isUpload = (write) => write.fields.some(([, value]) => value instanceof File);

function store() {
  const kept = queue.filter((write) => !isUpload(write));
  sessionStorage.setItem("outbox", JSON.stringify(kept, ["url", "fields", "key"]));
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

export async function flush() {
  if (running) return;
  running = true;
  let failures = 0;
  while (queue.length) {
    const answer = await attempt(queue[0]);
    if (answer) queue = queue.filter((write) => write.key !== answer.write.key);
    stalled = !answer && queue.length > 0;
    store();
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

// A page that comes back from the browser's cache takes over what the pages after it left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  queue = stored();
  flush();
});

/** Queue a write: its url, its [name, value] fields, and the control and form that it came from. */
export function send(write) {
  queue.push({ ...write, key: newKey() });
  store();
  flush();
}
