document.addEventListener("click", ({ target }) => target.closest("[data-prints]") && print());

// Removing a story takes its note with it.
document.addEventListener("htmx:confirm", (event) => {
  const note = event.target.matches("[data-removes]") && event.target.closest(".item").querySelector("textarea").value;
  if (note && !confirm("Remove this story and your note on it?")) event.preventDefault();
});

// The browser asks before leaving while typed text has not reached the server.
let typed = 0;
let saved = 0;
const carried = new WeakMap();
document.addEventListener("input", ({ target }) => (typed += target.form?.id === "draft"));
document.addEventListener("submit", (event) => event.target.id === "draft" && !event.defaultPrevented && (saved = typed));
document.addEventListener("htmx:beforeSend", ({ detail }) => detail.requestConfig.verb === "post" && carried.set(detail.xhr, typed));
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status === 200 && carried.has(xhr)) saved = Math.max(saved, carried.get(xhr));
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (document.getElementById("written").textContent = "Not saved: the server did not take it."));
}
addEventListener("beforeunload", (event) => typed > saved && event.preventDefault());
