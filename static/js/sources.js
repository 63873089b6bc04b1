// Ticking feeds, and uploading with progress.
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => event.target.matches?.(selector) && handle(event.target, event));

on("change", "[data-ticks-all]", (all) => all.form.querySelectorAll("[name=feed]").forEach((box) => (box.checked = all.checked)));
// The list refreshes itself while feeds are being checked, but not under someone's ticks.
on("htmx:beforeSwap", "#feeds", (form, event) => form.querySelector(":checked") && event.preventDefault());
on("submit", "[data-busy]", (form) => (form.querySelector("button").textContent = form.dataset.busy));

function refuse(form, sentence) {
  Object.assign(form.querySelector("[role=alert]"), { textContent: sentence, hidden: !sentence });
  form.querySelector(".progress").hidden = Boolean(sentence);
  if (sentence) form.reset();
}

on("htmx:beforeRequest", ".upload", (form, event) => {
  const { files, dataset } = form.elements.file;
  const megabytes = [...files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  const sentence =
    (megabytes > dataset.megabytes && `That is more than ${dataset.megabytes} MB. Zip it, or use “newsgroups ingest”.`) ||
    (files.length > dataset.files && `That is more than ${dataset.files} files. Zip them first.`);
  refuse(form, sentence || "");
  if (sentence) event.preventDefault();
});
on("htmx:xhr:progress", ".upload", (form, { detail }) => {
  if (detail.total) Object.assign(form.querySelector("progress"), { max: detail.total, value: detail.loaded });
});
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  on(type, ".upload", (form) => refuse(form, "The upload did not arrive. Try again; a folder must be zipped first."));
}
for (const type of ["dragenter", "dragleave", "drop"]) {
  on(type, ".drop input", (input) => input.parentElement.classList.toggle("over", type === "dragenter"));
}
