// A redraw never scrolls, so a banner that arrives out of view gets a button that leads to it.
const nudge = document.getElementById("nudge");
const BELOW_PINNED_VITALS = "-80px 0px 0px";
let banner;

const watcher = new IntersectionObserver(
  ([{ isIntersecting }]) => {
    nudge.hidden = isIntersecting;
    if (isIntersecting) watcher.disconnect();
  },
  { rootMargin: BELOW_PINNED_VITALS, threshold: 0.75 },
);

export function pointTo(arrived, text) {
  banner = arrived;
  nudge.querySelector("span").textContent = text;
  watcher.disconnect();
  watcher.observe(banner);
}

nudge.addEventListener("click", () => {
  banner.scrollIntoView({ block: "center" });
  banner.querySelector(".button")?.focus({ preventScroll: true });
});
document.addEventListener("redrawn", () => {
  if (banner?.isConnected) return;
  watcher.disconnect();
  nudge.hidden = true;
});
