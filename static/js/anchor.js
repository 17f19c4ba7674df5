// Whatever comes or goes above the page's data-anchor, nothing moves under a finger.
const page = document.documentElement;
let slack = 0;

function setSlack(pixels) {
  slack = pixels;
  page.style.setProperty("--slack", `${pixels}px`);
}

/** At the top of the page nothing can be scrolled back, so a banner that goes leaves its space.
    With `mayShift` no finger is on the page, and banners in view simply come and go. */
export function holdingStill(change, mayShift) {
  const anchor = document.querySelector("[data-anchor]");
  if (!anchor) return change();
  const [top, scrolled] = [anchor.getBoundingClientRect().top, scrollY];
  const moved = () => anchor.getBoundingClientRect().top - top;
  if (slack) setSlack(0);
  change();
  if (!anchor.isConnected) return;
  if (mayShift && !scrolled) return;
  // Further down the page, the browser has already held its own anchor still.
  if (moved() && scrollY === scrolled) scrollBy(0, moved());
  if (!mayShift && !scrollY && moved() <= -1) setSlack(-moved());
}

addEventListener("scrollend", () => slack && scrollY >= slack && holdingStill(() => {}));
