// Follows the campaign's latest event number, and redraws the page when it falls behind.
import { parse, redraw } from "./morph.js";
import { news, setOutage } from "./notices.js";
import { outbox, waiting } from "./outbox.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 10000;
const SILENCE_MS = 45000;
const OFFLINE = "Offline. This page will catch up by itself.";
const live = document.getElementById("live");
let latest = 0;
let stale = false;
let stream = null;
let timer;
let fetching = false;

const shown = () => Number(live.dataset.revision);

async function fetchPage() {
  const before = shown();
  const response = await fetch(location.href, {
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: { "HX-Request": "true", Redraw: "true", Shown: before },
  });
  // Whoever has lost access gets the page that explains it.
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fragment = parse(await response.text());
  setOutage("live", null);
  const told = fragment.querySelector(".toast");
  told?.remove();
  if (shown() !== before) return;
  redraw(fragment);
  if (told) news(told);
}

async function catchUp() {
  // A waiting write brings its own redraw, so look again once the outbox is idle.
  if (fetching || waiting().length || !(stale || latest > shown())) return;
  const wanted = latest;
  fetching = true;
  stale = false;
  try {
    await fetchPage();
    if (latest === wanted) latest = 0;
  } catch {
    setOutage("live", OFFLINE);
    reconnect();
  }
  fetching = false;
  catchUp();
}

/** A teammate's tap changes only their row of a sheet, so there is nothing to fetch. */
function showTap({ number, character, hp, sp }) {
  const row = document.querySelector(`[data-companion="${character}"]`);
  if (!row || fetching || waiting().length || number !== shown() + 1) return;
  row.querySelector("[data-hp]").textContent = hp;
  row.querySelector("[data-sp]").textContent = sp;
  live.dataset.revision = number;
  htmx.trigger(document.body, "redrawn");
}

function connectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function reconnect() {
  stream?.close();
  latest = 0;
  connectIn(RETRY_MS);
}

function connect() {
  stream?.close();
  clearTimeout(timer);
  latest = 0;
  // Browsers allow six connections to a host, so a hidden tab gives its own back.
  if (document.hidden || !live.dataset.stream) return;
  stream = new EventSource(live.dataset.stream);
  stream.addEventListener("tap", ({ data }) => showTap(JSON.parse(data)));
  stream.addEventListener("message", ({ data }) => {
    setOutage("live", null);
    connectIn(SILENCE_MS);
    latest = Number(data);
    catchUp();
  });
  // The server pings every 20 seconds, so a long silence means a dead connection.
  stream.addEventListener("ping", () => connectIn(SILENCE_MS));
  stream.addEventListener("presence", () => {
    stale ||= Boolean(document.querySelector("[data-presence]"));
    catchUp();
  });
  // Asking for the page tells a lost connection from lost access, or from a move to another table.
  stream.addEventListener("error", () => {
    reconnect();
    stale = true;
    catchUp();
  });
}

outbox.addEventListener("idle", catchUp);
new MutationObserver(connect).observe(live, { attributeFilter: ["data-stream"] });
document.addEventListener("visibilitychange", connect);
// Leaving the page cuts the stream, which is no outage. If the page stays, it reconnects.
addEventListener("beforeunload", reconnect);
addEventListener("online", connect);
addEventListener("offline", () => live.dataset.stream && setOutage("live", OFFLINE));
connect();
