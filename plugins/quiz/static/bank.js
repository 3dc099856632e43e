// The bank's pages: ticking a whole page, the editor's live preview, and guards for typed text.

document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=id]")) box.checked = target.checked;
});

// Refused here, before the form leaves: the server cannot hand back a form too large to read.
for (const picker of document.querySelectorAll("[data-max-bytes]")) {
  picker.addEventListener("change", () => {
    if (picker.files[0]?.size > picker.dataset.maxBytes) {
      picker.value = "";
      alert(picker.dataset.tooLarge);
    }
  });
}

const editor = document.getElementById("editor");
if (editor) {
  keepTrialFresh(document.getElementById("trial"));
  let unsaved = "unsaved" in editor.dataset;
  editor.addEventListener("input", () => (unsaved = true));
  editor.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  for (const field of editor.querySelectorAll("[data-redraws]")) {
    field.addEventListener("change", () => {
      if (!field.value) return;
      const button = Object.assign(document.getElementById("redraw"), { name: "redrawn", value: field.name });
      editor.requestSubmit(button);
    });
  }
}

function keepTrialFresh(trial) {
  let timer, asked = 0;
  async function refresh(checking) {
    const number = ++asked;
    const body = new FormData(editor);
    body.delete("picture");
    if (checking) for (const pair of [...new FormData(trial), ["check", "1"]]) body.append(...pair);
    const reply = await fetch(editor.dataset.preview, { method: "POST", body }).catch(() => null);
    const html = reply?.ok && !reply.redirected && (await reply.text());
    if (number !== asked) return; // a later text is on its way
    if (!html) return void (trial.textContent = trial.dataset.failed);
    trial.innerHTML = html;
    for (const element of trial.querySelectorAll("[data-style]")) element.style.cssText = element.dataset.style;
    if (checking) trial.querySelector("button")?.focus();
  }
  editor.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 300);
  });
  trial.addEventListener("submit", (event) => {
    event.preventDefault();
    refresh(true);
  });
}
