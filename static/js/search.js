// Completes names in a search field. Arrows choose, Tab writes the choice into the query, and Enter searches with it.
// A name that is the whole query, chosen in the masthead, leads to its own page instead.
const PAUSE = 120;

function enhance(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  const chosen = () => list.querySelector("[aria-selected=true]");
  let timer, request;

  function show(html) {
    list.innerHTML = html;
    list.hidden = !list.children.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.removeAttribute("aria-activedescendant");
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show("");
  }

  async function ask() {
    request = new AbortController();
    const address = `${input.dataset.completes}?${new URLSearchParams({ q: input.value })}`;
    try {
      const reply = await fetch(address, { signal: request.signal, redirect: "manual" });
      show(reply.ok ? await reply.text() : "");
    } catch {
      // Overtaken by the next key, or offline. The search itself needs no completion.
    }
  }

  function move(step) {
    const options = [null, ...list.children];
    const next = options.at((options.indexOf(chosen()) + step) % options.length);
    chosen()?.removeAttribute("aria-selected");
    next?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", next?.id ?? "");
  }

  function take({ dataset: { query, page } }, goes) {
    const isOnlyName = page && input.closest(".masthead") && /^entity:("[^"]*"|\S+)$/.test(query);
    input.value = goes ? query : `${query} `;
    close();
    if (goes && isOnlyName) location.assign(page);
    else if (goes) input.form.requestSubmit();
  }

  input.addEventListener("input", () => {
    cancel();
    chosen()?.removeAttribute("aria-selected");
    timer = setTimeout(ask, PAUSE);
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") move(event.key === "ArrowDown" ? 1 : -1);
    else if (event.key === "Escape") close();
    else if (chosen() && (event.key === "Enter" || event.key === "Tab")) take(chosen(), event.key === "Enter");
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.closest("li") && take(target.closest("li"), true));
}

document.querySelectorAll("[data-completes]").forEach(enhance);
