// A story row shows its read state at once, and remembers the place for the way back from a story.
const mark = (row, isRead) => {
  row.classList.toggle("read", isRead);
  row.querySelector("[data-marks]")?.setAttribute("aria-pressed", isRead);
};

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.matches("[data-marks]")) detail.parameters.unread = target.closest(".story").classList.contains("read");
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches("[data-marks]") && detail.successful) mark(target.closest(".story"), !target.closest(".read"));
});

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-open]")?.closest(".story");
  if (!row) return;
  mark(row, true);
  history.replaceState({ row: [...document.querySelectorAll(".story")].indexOf(row) }, "");
});

document.querySelectorAll(".story")[history.state?.row]?.classList.add("current");
