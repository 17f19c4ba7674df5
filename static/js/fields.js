// What someone has typed but not yet sent: kept through redraws, and through reloads as drafts.
const TEXT = "textarea, input[type=text], input:not([type])";
const edited = new WeakSet();

const keepsDraft = (field) => field.id && field.matches(TEXT) && field.form?.matches("[data-send]");

// One panel serves many things, such as each item in turn; its hidden fields say which.
function draftKey({ id, form }) {
  const about = [...form.querySelectorAll(":scope > [type=hidden]:not([data-basis])")];
  return `draft ${form.getAttribute("action")} ${id} ${about.map((field) => field.value)}`;
}

/** The hidden field holding the text that an edit started from, by which conflicts are found. */
export const basisOf = (field) => field.form?.querySelector(`[data-basis="${field.id}"]`);

export const isEdited = (field) => edited.has(field);
export const forget = (field) => edited.delete(field);

export function isInUse(field) {
  if (field.dataset.basis) return isInUse(document.getElementById(field.dataset.basis));
  return edited.has(field) || (field === document.activeElement && field.matches(TEXT));
}

export function markEdited(field) {
  // Choosing a radio button changes its whole group.
  const group = field.type === "radio" ? document.getElementsByName(field.name) : [field];
  for (const member of group) edited.add(member);
  if (keepsDraft(field)) {
    const draft = { text: field.value, basis: basisOf(field)?.value };
    sessionStorage.setItem(draftKey(field), JSON.stringify(draft));
  }
}

export function markSaved(field) {
  edited.delete(field);
  if (keepsDraft(field)) sessionStorage.removeItem(draftKey(field));
}

export function restoreDrafts(root) {
  for (const field of root.querySelectorAll(TEXT)) {
    if (edited.has(field) || !keepsDraft(field)) continue;
    const draft = JSON.parse(sessionStorage.getItem(draftKey(field)));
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
