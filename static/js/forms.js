// Turns taps on buttons and submissions of forms into writes for the outbox.
import { asked } from "./answers.js";
import { basisOf, isEdited, markSent, restoreDrafts } from "./fields.js";
import { clearRefusal, refuse } from "./notices.js";
import { send, takeOver, waiting } from "./outbox.js";
import { askFirst } from "./panels.js";

const AUTOSAVE_MS = 2500;
const timers = new WeakMap();

const ownFields = (control) => [...new URLSearchParams(control?.dataset.fields)];

function fieldsOf(form, submitter) {
  const data = new FormData(form, submitter);
  const own = ownFields(submitter);
  for (const [name] of own) data.delete(name);
  const negated = submitter?.dataset.negate;
  if (negated) data.set(negated, `-${data.get(negated)}`);
  const chosen = [...data].filter(([, value]) => !(value instanceof File) || value.name);
  return [...chosen, ...own];
}

function submit(write) {
  clearRefusal();
  write.control?.setAttribute("aria-busy", "true");
  send(write);
}

function autosave(form) {
  clearTimeout(timers.get(form));
  const field = [...form.elements].find(basisOf);
  if (!isEdited(field) || document.querySelector("#question[open]")) return;
  if (waiting().some((write) => write.form === form)) return;
  markSent(field, field.value);
  submit({ url: form.getAttribute("action"), fields: fieldsOf(form), form, control: field });
}

function autosaveSoon({ target }) {
  const form = target.closest("form[data-autosave]");
  if (!form) return;
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(autosave, AUTOSAVE_MS, form));
}

/** An answer stands in for the write that raised the question, and keeps its key. */
function answer(url, fields) {
  document.getElementById("question").close();
  for (const [name, value] of fields) {
    const field = asked.form?.querySelector(`[name="${CSS.escape(name)}"]`);
    if (field && basisOf(field)) field.value = value;
  }
  submit({ ...asked, url, fields });
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-post]");
  if (!control) return;
  const write = { url: control.dataset.post, fields: ownFields(control), control };
  askFirst(control.dataset.confirm, () => submit(write));
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (form.matches("[data-autosave]")) return autosave(form);
  // A field named "action" hides the form's property of that name.
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = fieldsOf(form, submitter);
  if (form.closest("#question")) return answer(url, fields);
  if (waiting().some((write) => write.form === form && `${write.fields}` === `${fields}`)) {
    return refuse("That is already on its way.", submitter);
  }
  askFirst(submitter?.dataset.confirm, () => submit({ url, fields, form, control: submitter ?? form }));
});

document.addEventListener("input", (event) => {
  event.target.closest("form[data-autosave]")?.querySelector("output").replaceChildren();
  autosaveSoon(event);
});
document.addEventListener("sent", autosaveSoon);
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-autosave], [data-on-change]")) target.form.requestSubmit();
});

restoreDrafts(document);
takeOver();
