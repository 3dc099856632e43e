// Commenting on a line by mouse or keyboard, and keeping what is typed into a page's many forms.

const lineOf = (element) => (element.matches("#commentable > li") ? element : null);

function commentOn(row) {
  const reply = row.querySelector(".reply");
  if (reply) reply.open = true;
  else if (!row.querySelector(".thread")) {
    row.append(document.getElementById("line-comment").content.cloneNode(true));
    row.querySelector("[name=line]").value = row.id.replace("line-", "");
  }
  (reply ?? row).querySelector("textarea").focus();
}

function choose(row) {
  if (!row) return;
  row.tabIndex = -1;
  row.focus();
}

function stepFrom(row, key) {
  const rows = [...document.getElementById("commentable").children];
  const at = rows.indexOf(row);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - 20, PageDown: at + 20, Home: 0, End: Infinity }[key];
  return to === undefined ? null : rows[Math.max(0, Math.min(to, rows.length - 1))];
}

function closeForm(form) {
  const row = form.closest("li");
  form.closest(".thread").remove();
  choose(row);
}

document.addEventListener("click", ({ target, clientX }) => {
  // The number is the row's own ::before, left of its code.
  if (lineOf(target) && clientX < target.firstElementChild.getBoundingClientRect().left) commentOn(target);
  if (target.name === "cancel") closeForm(target.form);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.form?.matches(".typing")) {
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) target.form.querySelector("button").click();
    else if (key === "Escape" && target.form.cancel && !target.form.text.value) closeForm(target.form);
    else return;
  } else if (lineOf(target) || target.id === "commentable") {
    const next = stepFrom(target, key);
    if (key === "Enter") commentOn(lineOf(target) ?? target.firstElementChild);
    else if (next) choose(next);
    else return;
  } else return;
  event.preventDefault();
});

// Sending one form loads the page anew, so the browser asks first if another holds unsent text.
let sent = null;
document.addEventListener("submit", (event) => {
  sent = event.target;
});
addEventListener("beforeunload", (event) => {
  const boxes = [...document.querySelectorAll(".typing :is(textarea, [name=mark])")];
  if (boxes.some((box) => box.form !== sent && box.value !== box.defaultValue)) event.preventDefault();
  sent = null;
});
