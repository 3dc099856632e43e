// What every page does: show times in the reader's zone, and lay out tables and formulas.

const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZoneName: "short",
});
for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = clock.format(new Date(time.dateTime));
}

// The server has left only harmless properties here; see statements.py.
for (const element of document.querySelectorAll(".statement [data-style]")) {
  element.style.cssText = element.dataset.style;
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
