// Colours a submission's source with the editor's own tokenizers, and brings differences into view.

function showDifferences() {
  for (const mark of document.querySelectorAll("pre mark")) {
    const pane = mark.parentElement;
    pane.scrollTo(mark.offsetLeft - pane.clientWidth * 0.7, mark.offsetTop - pane.clientHeight * 0.7);
  }
}

function colourListing() {
  const listing = document.querySelector(".listing[data-mode]");
  if (!listing) return;
  const mode = `ace/mode/${listing.dataset.mode}`;
  delete listing.dataset.mode;
  ace.config.loadModule(["mode", mode], (module) => {
    if (!module) return;
    const tokenizer = new module.Mode().getTokenizer();
    let state = "start";
    for (const code of listing.querySelectorAll("code")) {
      const line = tokenizer.getLineTokens(code.textContent, state);
      state = line.state;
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
  colourListing();
  requestAnimationFrame(showDifferences);
};
polish();
new MutationObserver(polish).observe(document.getElementById("source"), { childList: true });
