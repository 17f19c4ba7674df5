// A span of time in the reader's own zone, which the server does not know.
const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

customElements.define(
  "local-span",
  class extends HTMLElement {
    connectedCallback() {
      this.textContent = format.formatRange(new Date(this.dataset.from), new Date(this.dataset.to));
    }
  },
);
