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
for (const time of document.querySelectorAll("time[datetime]:not([data-fixed])")) {
  const parts = clock.formatToParts(new Date(time.dateTime));
  const at = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  // In the order that the server writes them; see moments.py.
  time.textContent = `${at.day} ${at.month} ${at.year}, ${at.hour}:${at.minute} ${at.timeZoneName}`;
}

// The server has left only harmless properties here; see statements.py.
for (const element of document.querySelectorAll(".statement [data-style]")) {
  element.style.cssText = element.dataset.style;
}

// A link that looks like a button answers to Space, as a button does.
document.addEventListener("keydown", (event) => {
  if (event.key !== " " || !event.target.matches("a[role=button]")) return;
  event.preventDefault();
  event.target.click();
});

const DOUBLE_CLICK_MS = 700;
let lastSent = {};

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const question = event.target.dataset.confirm;
  const repeated = lastSent.by === event.submitter && event.timeStamp - lastSent.at < DOUBLE_CLICK_MS;
  if (repeated || (question && !confirm(question))) event.preventDefault();
  else lastSent = { by: event.submitter, at: performance.now() };
});
