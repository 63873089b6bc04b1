// Pointing at a name lights up its other mentions and its line in the list.
function light({ target }) {
  const entity = target.closest?.("[data-entity]")?.dataset.entity;
  for (const element of document.querySelectorAll("[data-entity]")) {
    element.classList.toggle("lit", element.dataset.entity === entity);
  }
}

document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
