// The rows of a homebrew form. The server draws them and judges what they hold.
import { markSaved } from "./fields.js";
import { announce } from "./notices.js";
import { askFirst } from "./panels.js";

const form = document.getElementById("editor");
const nameOf = (row) => row.querySelector(":scope > details > .form-grid > .field > [name$='.name']");

/** A skill can connect to any that is listed before it. */
function offerParents(select) {
  const row = select.closest("[data-row]");
  const rows = [...row.parentNode.children];
  const chosen = select.value;
  const options = rows.slice(0, rows.indexOf(row)).map(({ dataset }, place) => {
    const name = nameOf(rows[place]).value || `Skill ${place + 1}`;
    return new Option(name, dataset.row, false, dataset.row === chosen);
  });
  select.replaceChildren(...options);
  select.closest(".field").hidden = !options.length;
}

function refresh() {
  for (const row of form.querySelectorAll("[data-row]")) {
    row.querySelector("[data-title]").textContent = nameOf(row)?.value ?? "";
  }
  for (const list of form.querySelectorAll("[data-most]")) {
    const full = list.querySelector("[data-rows]").children.length >= list.dataset.most;
    list.querySelector(":scope > [data-adders]").hidden = full;
  }
  form.querySelectorAll("[data-parent]").forEach(offerParents);
}

function rowsChanged() {
  refresh();
  form.dispatchEvent(new Event("rows"));
}

form.addEventListener("input", ({ target }) => target.name.endsWith(".name") && refresh());

function remove(row) {
  const list = row.closest("[data-most]");
  row.querySelectorAll("input, textarea").forEach(markSaved); // Or their drafts would fill another row.
  row.remove();
  rowsChanged();
  list.querySelector(":scope > [data-adders] button").focus();
  announce("Removed.");
}

form.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-remove]")?.closest("[data-row]");
  if (!row) return;
  const name = nameOf(row)?.value;
  askFirst(name && `Remove ${name}?`, () => remove(row));
});

form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches("[data-rows]")) return;
  rowsChanged();
  target.lastElementChild.querySelector("details :is(input, select)").focus();
});

// A refusal is of no use inside a folded row.
new MutationObserver(() => {
  const refusal = form.querySelector("#refusal");
  let fold = refusal;
  while ((fold = fold?.parentNode.closest("details"))) fold.open = true;
  refusal?.scrollIntoView({ block: "center" });
}).observe(form, { subtree: true, attributeFilter: ["aria-invalid"] });

// Drafts keep text, but not rows or ticks. A form that has been saved is reset.
const warn = (event) => event.preventDefault();
for (const type of ["input", "rows"]) {
  form.addEventListener(type, () => addEventListener("beforeunload", warn));
}
form.addEventListener("reset", () => removeEventListener("beforeunload", warn));

refresh();
