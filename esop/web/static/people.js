// The pages about people: ticking a whole list, printing, and offering the reader's own time zone.

for (const all of document.querySelectorAll("[data-tick-all]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("[name=ticked]")) box.checked = all.checked;
  });
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());

const zones = document.querySelector("[data-local-zone]");
if (zones && !zones.value) zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
