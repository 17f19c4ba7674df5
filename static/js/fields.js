// What someone has typed but not yet sent: kept through redraws, and through reloads as drafts.
const TEXT = "textarea, input[type=text], input:not([type])";
const edited = new WeakSet();
const lookedUp = new WeakMap();
const sent = new WeakMap();

const keepsDraft = (field) => field.id && field.matches(TEXT) && field.form?.matches("[data-send]");
// Long text outlives its tab. A forgotten name or amount should not come back a week later.
const shelfOf = (field) => (field.matches("textarea") ? localStorage : sessionStorage);

// One panel serves many things, such as each item in turn; its hidden fields say which.
function draftKey({ id, form }) {
  const about = [...form.querySelectorAll(":scope > [type=hidden]:not([data-basis])")];
  const { viewer } = document.body.dataset;
  return `draft ${viewer} ${form.getAttribute("action")} ${id} ${about.map((field) => field.value)}`;
}

/** The hidden field holding the text that an edit started from, by which conflicts are found. */
export const basisOf = (field) => field.form?.querySelector(`[data-basis="${field.id}"]`);

export const isEdited = (field) => edited.has(field);
export const forget = (field) => edited.delete(field);

export function isInUse(field) {
  if (field.dataset.basis) return isInUse(document.getElementById(field.dataset.basis));
  return edited.has(field) || (field === document.activeElement && field.matches(TEXT));
}

function markEdited(field) {
  // Choosing a radio button changes its whole group.
  const group = field.type === "radio" ? document.getElementsByName(field.name) : [field];
  for (const member of group) edited.add(member);
  if (keepsDraft(field)) {
    const draft = { text: field.value, basis: sent.get(field) ?? basisOf(field)?.value };
    shelfOf(field).setItem(draftKey(field), JSON.stringify(draft));
  }
}

/** A draft that outlives its page goes after the text that is on its way, so it builds on that. */
export function markSent(field, text) {
  sent.set(field, text);
  markEdited(field);
}

export function markSaved(field) {
  edited.delete(field);
  sent.delete(field);
  if (keepsDraft(field)) shelfOf(field).removeItem(draftKey(field));
}

export function restoreDrafts(root) {
  for (const field of root.querySelectorAll(TEXT)) {
    if (edited.has(field) || !keepsDraft(field)) continue;
    // Looking only once leaves alone what is being typed in another tab.
    const key = draftKey(field);
    if (lookedUp.get(field) === key) continue;
    lookedUp.set(field, key);
    const draft = JSON.parse(shelfOf(field).getItem(key));
    if (!draft || draft.text === field.value) {
      markSaved(field);
      continue;
    }
    field.value = draft.text;
    if (draft.basis !== undefined) basisOf(field).value = draft.basis;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("input", (event) => markEdited(event.target));
document.addEventListener("reset", (event) => [...event.target.elements].forEach(markSaved));
