// What the page does with the server's answer to a write.
import { basisOf, markSaved, markSent } from "./fields.js";
import { parse, redraw } from "./morph.js";
import { dismissToast, refuse, toast } from "./notices.js";
import { isSignedOut, outbox, waiting } from "./outbox.js";
import { open } from "./panels.js";

const TROUBLE = {
  404: "That is no longer there, or is not yours to change.",
  413: "That is too large to send.",
  429: "Too many tries. Wait a moment, then try again.",
};
const SIGNED_OUT = "This page is signed out. Reload it and sign in, and what you did will be sent.";
const question = document.getElementById("question");

/** The write that the open question is about. */
export let asked = null;

function refusalIn(response, text) {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("application/json")) return JSON.parse(text);
  if (type.startsWith("text/plain")) return { detail: text };
  return { detail: TROUBLE[response.status] ?? "The server failed. Check whether that went through." };
}

/** Text that was typed while its autosave was under way is based on what that save stored. */
function settleText(form, fields) {
  for (const field of form.elements) {
    const basis = basisOf(field);
    if (!basis) continue;
    basis.value = new Map(fields).get(field.name);
    if (basis.value === field.value) markSaved(field);
    else markSent(field, basis.value);
    form.querySelector("output").value = basis.value === field.value ? "Saved" : "";
  }
}

function settle({ form, control, fields }) {
  if (form?.matches("[data-autosave]")) return settleText(form, fields);
  if (!form?.matches("[data-no-reset]")) form?.reset();
  if (!control?.closest("[data-stay]")) control?.closest("dialog")?.close();
}

/** Until the next page arrives, a second tap must not make a second character or campaign. */
function leave({ form, control }, address) {
  for (const field of form?.elements ?? []) markSaved(field);
  if (control) control.inert = true;
  addEventListener("pageshow", () => location.reload(), { once: true });
  location.assign(address);
}

function ask(write, html) {
  if (question.open) return refuse("Another tap also needs an answer. Repeat it after this one.");
  asked = write;
  dismissToast();
  question.querySelector(".panel-frame").replaceChildren(parse(html));
  open(question);
  question.querySelector("[autofocus]")?.focus();
}

outbox.addEventListener("answer", ({ detail: { write, response, text } }) => {
  const { control, form } = write;
  if (!waiting().some((other) => other.control === control)) control?.removeAttribute("aria-busy");
  if (isSignedOut(response)) return refuse(SIGNED_OUT, control);
  if (response.headers.has("Question")) return ask(write, text);
  if (!response.ok) {
    const { detail, field } = refusalIn(response, text);
    const named = form?.querySelector(`[name="${CSS.escape(field)}"]:not([type=hidden])`);
    return refuse(detail, named ?? control);
  }
  if (response.headers.has("HX-Redirect")) return leave(write, response.headers.get("HX-Redirect"));
  const mayShift = Boolean(control?.closest("dialog, .banner"));
  settle(write);
  const fragment = parse(text);
  const result = fragment.querySelector(".toast");
  result?.remove();
  redraw(fragment, mayShift);
  if (result) toast(result);
  form?.dispatchEvent(new Event("sent", { bubbles: true }));
});
