// A key that is held down must not answer pair after pair, and an answer that was lost must not look taken.
const isVerdict = (key) => document.querySelector(`form [data-key="${CSS.escape(key)}"]`);

addEventListener("keydown", (event) => event.repeat && isVerdict(event.key) && event.stopPropagation(), true);

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    const notice = document.getElementById("unsent");
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  });
}
