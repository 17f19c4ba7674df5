// Keeps a list's filters in the address, so that Back, a reload and a shared link all keep them.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (!target.matches("[data-filters]")) return;
  const asked = [...new FormData(target)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(asked)}`);
});
