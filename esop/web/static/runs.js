// Runs the editor's code on the samples or on the student's own input. It builds on editor.js.

const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 2000;

const runResult = document.getElementById("run-result");
const ownInput = document.getElementById("own-input");
const ownInputKey = `input ${form.elements.owner.value} ${form.dataset.run}`;
let running = false;

async function run(input) {
  if (running || !language.reportValidity()) return;
  running = true;
  const body = draftRequest("source", source.value);
  if (input !== undefined) body.set("input", input);
  let reply = await ask(form.dataset.run, form.dataset.runOffline, body);
  const { address } = reply;
  for (let pause = FIRST_POLL_MS; !reply.message && !reply.done; pause *= 1.3) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, SLOWEST_POLL_MS)));
    reply = await ask(address, form.dataset.runOffline);
    if (reply.html) runResult.innerHTML = reply.html;
  }
  if (reply.message) {
    const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: reply.message });
    runResult.replaceChildren(notice);
  }
  runResult.scrollIntoView({ block: "nearest" });
  running = false;
}

const runSamples = document.getElementById("run-samples");
runSamples?.addEventListener("click", () => run());
document.getElementById("run-own").addEventListener("click", () => run(ownInput.value));
editor.commands.addCommand({
  name: "run",
  bindKey: "Alt-Enter",
  exec: () => run(ownInput.closest("details").open || !runSamples ? ownInput.value : undefined),
});
runResult.addEventListener("click", (event) => {
  if (!event.target.dataset.line) return;
  event.preventDefault();
  editor.gotoLine(Number(event.target.dataset.line));
  editor.focus();
});

// The input outlasts a submission and a reload, but not the tab.
ownInput.value = sessionStorage.getItem(ownInputKey) ?? ownInput.value;
ownInput.addEventListener("input", () => sessionStorage.setItem(ownInputKey, ownInput.value));
for (const control of document.querySelectorAll(".runs")) control.hidden = false;
