// The skills of a tree are SVG, so they need the keys that a button has by itself.
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

document.addEventListener("keydown", (event) => {
  const node = event.target.closest(".crystal-tree [role=button]");
  if (!node) return;
  if (event.key in STEPS) {
    const nodes = [...node.parentNode.querySelectorAll("[role=button]")];
    nodes.at((nodes.indexOf(node) + STEPS[event.key]) % nodes.length).focus();
  } else if (event.key === "Enter" || event.key === " ") {
    node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else return;
  event.preventDefault();
});
