// Colours a submission's source with the editor's own tokenizers, and brings differences into view.

function showDifferences() {
  for (const mark of document.querySelectorAll("pre mark")) {
    const pane = mark.parentElement;
    pane.scrollTo(mark.offsetLeft - pane.clientWidth * 0.7, mark.offsetTop - pane.clientHeight * 0.7);
  }
}

function colourListing(listing) {
  listing.classList.add("coloured");
  const mode = `ace/mode/${listing.closest("[data-mode]").dataset.mode}`;
  ace.config.loadModule(["mode", mode], (module) => {
    if (!module) return;
    const tokenizer = new module.Mode().getTokenizer();
    // A diff weaves two sources together, and a comment left open in one is not open in the other.
    let old = "start";
    let state = "start";
    for (const row of listing.children) {
      const code = row.querySelector("code");
      if (row.matches(".gap")) old = state = "start";
      const line = tokenizer.getLineTokens(code.textContent, row.matches(".removed") ? old : state);
      if (!row.matches(".added")) old = line.state;
      if (!row.matches(".removed")) state = line.state;
      code.replaceChildren(...line.tokens.map(tokenSpan));
    }
  });
}

function tokenSpan({ type, value }) {
  const span = document.createElement("span");
  span.className = type.split(".").map((part) => `ace_${part}`).join(" ");
  span.textContent = value;
  return span;
}

ace.config.set("useStrictCSP", true);
const polish = () => {
  const fresh = document.querySelectorAll(".listing:not(.coloured)");
  fresh.forEach(colourListing);
  if (fresh.length) requestAnimationFrame(showDifferences);
};
polish();
new MutationObserver(polish).observe(document.getElementById("source"), { childList: true, subtree: true });
