// Conveniences. Every page works without them.

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-toggle]")) target.ariaExpanded = target.ariaExpanded !== "true";
  if (target.matches("[data-copy]")) {
    getSelection().selectAllChildren(target.previousElementSibling);
    await navigator.clipboard?.writeText(target.previousElementSibling.textContent);
    if (navigator.clipboard) target.textContent = target.dataset.copy;
  }
});

// A field with data-when is shown only while the field of that name has one of the values in data-is.
function showWhatApplies() {
  for (const field of document.querySelectorAll("[data-when]")) {
    const chooser = field.closest("form").elements[field.dataset.when];
    field.hidden = chooser.disabled || !field.dataset.is.split(" ").includes(chooser.value);
    for (const input of field.querySelectorAll("input, select, textarea")) input.disabled = field.hidden;
  }
}
document.addEventListener("change", showWhatApplies);
showWhatApplies();

// While the page has an element with data-live, each data-part that changed on the server is swapped for the new one.
const served = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part.outerHTML]));

async function refresh() {
  const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (answer?.redirected) return location.reload();
  if (answer?.ok) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const focused = document.activeElement.getAttribute("href");
    for (const [name, before] of served) {
      const part = page.querySelector(`[data-part="${name}"]`);
      if (part && part.outerHTML !== before) {
        served.set(name, part.outerHTML);
        document.querySelector(`[data-part="${name}"]`).replaceWith(part);
      }
    }
    if (focused && document.activeElement === document.body) {
      document.querySelector(`main a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    }
  }
  keepUp();
}

function keepUp() {
  if (document.querySelector("[data-live]")) setTimeout(refresh, 1000);
}
keepUp();
