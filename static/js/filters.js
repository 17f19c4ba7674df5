// Keeps a list's filters in the address, so that Back, a reload and a shared link all keep them.
const queryOf = (form) => `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;

document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches("[data-filters]")) history.replaceState(null, "", queryOf(target));
});

// On a slow connection, a filter can be chosen before anything listens.
addEventListener("load", () => {
  for (const form of document.querySelectorAll("[data-filters]")) {
    const served = form.cloneNode(true);
    served.reset();
    if (queryOf(served) !== queryOf(form)) form.requestSubmit();
  }
});
