// Comforts of the forms that set terms. The forms work without it.

// A browser's own date field follows the browser's locale, so dates are typed as text. The
// server reads them; this only repeats them in words, so that a slip is seen before saving.
const inWords = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "full", timeZone: "UTC" });

function splitDate(text) {
  const [day, ...clock] = text.trim().split(/,?\s+/);
  const parts = day.includes(".") ? day.split(".").reverse() : day.split("-");
  const iso = parts.map((part) => part.padStart(2, "0")).join("-");
  const date = new Date(iso);
  const real = /^\d{4}-\d\d-\d\d$/.test(iso) && date.toJSON()?.startsWith(iso);
  return { iso: real ? iso : "", clock: clock.join(" ") };
}

function addCalendar(input) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const label = document.getElementById("date-help").dataset.calendar;
  const box = make("span", { className: "date" });
  const button = make("button", { type: "button", title: label, ariaLabel: label });
  const calendar = make("input", { type: "date" });
  const echo = make("small");
  input.replaceWith(box);
  box.append(input, button, calendar, echo);

  const repeat = () => {
    const { iso, clock } = splitDate(input.value);
    calendar.value = iso;
    echo.textContent = iso && `${inWords.format(new Date(iso))}, ${clock || input.dataset.clock}`;
  };
  button.addEventListener("click", () => calendar.showPicker());
  calendar.addEventListener("change", () => {
    const clock = splitDate(input.value).clock || input.dataset.clock;
    input.value = calendar.value && `${calendar.value} ${clock}`;
    repeat();
  });
  input.addEventListener("input", repeat);
  repeat();
}

function addProblemSearch(offers) {
  const search = document.getElementById("offer-search");
  const count = document.getElementById("chosen-count");
  const showCount = () => {
    count.textContent = `${count.dataset.label} ${offers.querySelectorAll(":checked").length}`;
  };
  search.hidden = false;
  search.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const offer of offers.children) offer.hidden = !offer.textContent.toLowerCase().includes(wanted);
  });
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  offers.addEventListener("change", showCount);
  showCount();
}

document.querySelectorAll("[data-clock]").forEach(addCalendar);
document.querySelectorAll("#offers").forEach(addProblemSearch);
