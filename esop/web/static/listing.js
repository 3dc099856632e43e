// Colours a submission's source with the editor's own tokenizers.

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
colourListing();
new MutationObserver(colourListing).observe(document.getElementById("source"), { childList: true });
