// Redraws change the page in place, so focus, scroll, open panels and typed text stay put.
import { holdingStill } from "./anchor.js";
import { forget, isInUse, restoreDrafts } from "./fields.js";
import { announce, placeDock } from "./notices.js";
import { pointTo } from "./nudge.js";

const CLIENT_ATTRIBUTES = ["open", "aria-busy", "aria-invalid"];

// Without an id, a field can be matched with its neighbour when a list shifts.
const isSameField = (old, fresh) =>
  old.name === fresh.name && (!old.matches("[type=checkbox], [type=radio]") || old.value === fresh.value);

function tell(element, content) {
  const isBanner = element.matches(".banner");
  const text = (isBanner ? content.querySelector("p") : content).textContent;
  announce(text);
  if (isBanner) pointTo(element, text);
}

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (!old.matches) return true;
    if (fresh.matches?.("[data-announce]") && old.textContent !== fresh.textContent) {
      tell(old, fresh);
    }
    if (old.matches("input, textarea, select") && !isSameField(old, fresh)) forget(old);
    if (old.matches("textarea, select") && isInUse(old)) return false;
    return !old.matches("[data-keep]");
  },
  afterNodeAdded(node) {
    if (node.matches?.("[data-announce]")) tell(node, node);
  },
  beforeNodeRemoved: (node) => !node.matches?.("[data-client]"),
  beforeAttributeUpdated(name, node) {
    if (["value", "checked"].includes(name)) return !isInUse(node);
    return !CLIENT_ATTRIBUTES.includes(name);
  },
};

function morph(target, content, morphStyle) {
  Idiomorph.morph(target, content, { morphStyle, callbacks });
  htmx.process(target);
  restoreDrafts(target);
  placeDock();
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** An answer that draws only its own event fits only a page that shows the event before it. */
function dropUnlessNext(fragment) {
  const newest = fragment.querySelector("[data-prepend]");
  const [shown, fresh] = [document, fragment].map((root) => root.getElementById("live"));
  if (newest && fresh.dataset.revision - shown.dataset.revision !== 1) {
    newest.remove();
    fresh.remove();
  }
}

/** Morph each top-level element of an answer into the page's element with the same id. */
export function redraw(fragment, mayShift = false) {
  dropUnlessNext(fragment);
  const focused = document.activeElement;
  const region = focused.closest("section, main");
  holdingStill(() => {
    for (const fresh of [...fragment.children]) {
      const old = document.getElementById(fresh.id);
      if (fresh.matches("[data-prepend]")) old?.prepend(...fresh.children);
      else if (old) morph(old, fresh, "outerHTML");
    }
  }, mayShift);
  if (!focused.isConnected && document.activeElement === document.body && region?.isConnected) {
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  }
  htmx.trigger(document.body, "redrawn");
}

// hx-swap="morph" replaces the target, and hx-swap="morph-inner" its children.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style === "morph") morph(target, [...fragment.children], "outerHTML");
    else if (style === "morph-inner") morph(target, [...fragment.childNodes], "innerHTML");
    else return false;
    return [target];
  },
});
