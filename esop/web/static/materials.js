// Writing a page or an announcement: the live preview, attachments, and a guard for unsaved text.

const text = document.querySelector("textarea[data-preview]");
if (text) {
  keepPreviewFresh(document.getElementById("preview"));
  guardUnsavedText(text.form);
}

function keepPreviewFresh(preview) {
  let timer, asked = 0;
  async function refresh() {
    const number = ++asked;
    const reply = await fetch(text.dataset.preview, {
      method: "POST",
      headers: { Accept: "application/json" },
      body: new URLSearchParams({ text: text.value, csrf_token: text.form.csrf_token.value }),
    }).then((response) => response.json()).catch(() => ({}));
    if (number !== asked) return; // a later text is on its way
    if (reply.html === undefined) {
      preview.textContent = preview.dataset.failed;
    } else {
      preview.innerHTML = reply.html;
      applyStyles(preview);
    }
  }
  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 300);
  });
  if (text.value) refresh();
}

function applyStyles(root) {
  for (const element of root.querySelectorAll("[data-style]")) element.style.cssText = element.dataset.style;
}

function guardUnsavedText(form) {
  let unsaved = "unsaved" in form.dataset;
  form.addEventListener("input", () => (unsaved = true));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}

for (const button of document.querySelectorAll("[data-insert]")) {
  button.addEventListener("click", () => {
    const name = button.dataset.insert;
    const label = name.replace(/[[\]_*`$&]/g, "\\$&");
    const link = `[${label}](<${name.replace(/[%&]/g, encodeURIComponent)}>)`;
    text.setRangeText("picture" in button.dataset ? `!${link}` : link, text.selectionEnd, text.selectionEnd, "end");
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// Refused here, before the form leaves: the server cannot hand back a form too large to read.
for (const picker of document.querySelectorAll("[data-max-bytes]")) {
  picker.addEventListener("change", () => {
    const bytes = [...picker.files].reduce((sum, file) => sum + file.size, 0);
    picker.setCustomValidity(bytes > picker.dataset.maxBytes ? picker.dataset.tooLarge : "");
    picker.reportValidity();
  });
}
