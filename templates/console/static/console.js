// Spares a reload in two places. Both work without it.

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function flipReviewed(form) {
  const page = await fetchPage(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const card = form.closest("article");
  const fresh = page.getElementById(card.id);
  card.firstElementChild.replaceWith(fresh.firstElementChild);
  form.elements.version.value = fresh.querySelector("[name=version]").value;
  form.querySelector("button").ariaPressed = fresh.querySelector("button").ariaPressed;
  document.getElementById("suites").replaceWith(page.getElementById("suites"));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-review]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  flipReviewed(form)
    .catch(() => form.submit()) // the page that comes back says what is wrong
    .finally(() => (form.ariaBusy = null));
});

async function followAudit() {
  while (document.getElementById("running")) {
    const page = await fetchPage("/docs/progress"); // the server waits a moment before it answers
    const part = page.getElementById("running") ? "running" : "audit";
    document.getElementById(part).replaceWith(page.getElementById(part));
  }
}

followAudit().catch(() => (document.getElementById("running").textContent = "The console does not answer."));
