// A verdict re-ranks the run-up. The keyboard stays at the same place in it, where the next story to judge now is.
const rows = () => [...document.querySelectorAll("#run-up [data-row]")];
let place = -1;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const at = rows().findIndex((row) => row.matches(".current"));
  place = at < 0 ? -1 : at + (detail.requestConfig.parameters.verdict === "accept");
});

// htmx drops every script from a reply, and with them the chart's figures, which are only data.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "run-up") return;
  const reply = new DOMParser().parseFromString(detail.xhr.response, "text/html");
  document.querySelector("#timeline [data-chart]")?.append(reply.querySelector("#timeline script"));
});

document.addEventListener("htmx:afterSettle", () => {
  const row = rows()[place];
  row?.classList.add("current");
  row?.querySelector("[data-open]").focus();
});
