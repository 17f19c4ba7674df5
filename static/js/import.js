// Browsers report no change when a file is put right and chosen again, unless the field is empty.
const form = document.getElementById("import");
const reading = () => document.getElementById("reading");

form.elements.file.addEventListener("click", () => {
  form.reset();
  reading().replaceChildren();
});
form.addEventListener("sent", () => reading().querySelector("[type=submit]") || form.reset());
