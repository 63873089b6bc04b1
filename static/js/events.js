// A verdict re-ranks the run-up. The keyboard stays at the same place in it, where the next story to judge now is.
const rows = () => [...document.querySelectorAll("#run-up [data-row]")];
let place = -1;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const at = rows().findIndex((row) => row.matches(".current"));
  place = at < 0 ? -1 : at + (detail.requestConfig.parameters.verdict === "accept");
});

document.addEventListener("htmx:afterSettle", () => {
  const row = rows()[place];
  row?.classList.add("current");
  row?.querySelector("[data-open]").focus();
});
