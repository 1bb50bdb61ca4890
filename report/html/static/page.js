"use strict";
// The page is complete without this: it adds filters, copy buttons and folding.
document.documentElement.classList.add("js");

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function addCopyButton(command) {
  const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    const code = command.querySelector("code");
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  command.append(button);
}

function lightEdgesOnPointing(graph) {
  const light = (event) => {
    const entering = event.type === "pointerover" || event.type === "focusin";
    const id = entering && event.target.closest("a")?.getAttribute("href").slice(1);
    for (const edge of all(".edge", graph)) {
      edge.classList.toggle("lit", edge.dataset.ends.split(" ").includes(id));
    }
  };
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
    graph.parentElement.addEventListener(type, light);
  }
}

const MOST_STEPS_UNFOLDED = 40;
const filters = document.querySelector(".filters");
const statements = all(".statement");
const steps = all(".step");
const folded = (text) => text.normalize("NFKC").toLowerCase();
const searchable = new Map();

function textOf(step) {
  if (!searchable.has(step)) {
    const title = step.closest(".statement").querySelector("h3").textContent;
    const parts = [...step.children].flatMap((part) => (part.matches("details") ? all("code", part) : part));
    searchable.set(step, folded([title, ...parts.map((part) => part.textContent)].join(" ")));
  }
  return searchable.get(step);
}

function applyFilters() {
  const words = folded(filters.querySelector("[type=search]").value).split(/\s+/).filter(Boolean);
  const verdicts = all(":checked", filters).map((box) => box.value);
  const filtering = words.length + verdicts.length > 0;
  for (const step of steps) {
    const wanted = !verdicts.length || verdicts.includes(step.dataset.verdict);
    step.hidden = !(wanted && words.every((word) => textOf(step).includes(word)));
  }
  for (const statement of statements) {
    statement.hidden = filtering && !statement.querySelector(".step:not([hidden])");
    statement.open = filtering || steps.length <= MOST_STEPS_UNFOLDED;
  }
  filters.parentElement.classList.toggle("filtering", filtering);
  const shown = steps.filter((step) => !step.hidden).length;
  filters.querySelector("output").textContent = filtering ? `${shown} of ${steps.length} steps` : "";
}

// A link must reach its step even when that is folded away or filtered out.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]") || target.matches(".filtering .statement")) {
    filters.reset();
    applyFilters();
  }
  target.closest(".statement")?.setAttribute("open", "");
  target.scrollIntoView();
}

function unfoldForPrinting() {
  const closed = all("section > details:not([open])");
  for (const details of closed) details.open = true;
  const refold = () => closed.forEach((details) => (details.open = false));
  addEventListener("afterprint", refold, { once: true });
}

all(".command").forEach(addCopyButton);
all(".graph").forEach(lightEdgesOnPointing);
filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeprint", unfoldForPrinting);
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  // Following a link to where the address already points changes no hash.
  const hash = event.target.closest("a")?.getAttribute("href");
  if (hash === location.hash) reveal(hash);
});
applyFilters();
reveal(location.hash);
