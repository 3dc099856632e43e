// The gradebook: a grid that keeps itself fresh, typing down a column, and the usual scales.

const POLL_MS = 5000;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Changes only what differs, so focus, selection and scrolling stay as they are.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, place) => (olds[place] ? patch(olds[place], child) : old.append(child)));
  for (const extra of olds.slice(freshes.length)) extra.remove();
}

// The grid is one stop for Tab, not thousands. Returns that stop.
function keepOneStop(root, address) {
  const links = [...root.querySelectorAll(".book a")];
  const stop = links.find((link) => link.getAttribute("href") === address);
  for (const link of links) link.tabIndex = -1;
  (stop ?? root.querySelector(".book tbody a"))?.setAttribute("tabindex", "0");
  return stop;
}

function runGrid(live) {
  const currentStop = () => live.querySelector('.book a[tabindex="0"]');
  let version = "";

  async function refresh() {
    const reply = await fetch(live.dataset.address, {
      headers: { "If-None-Match": version },
      redirect: "error",
      signal: AbortSignal.timeout(6 * POLL_MS),
    });
    if (reply.status === 304) return;
    if (!reply.ok) throw new Error(reply.statusText);
    const fresh = live.cloneNode();
    fresh.innerHTML = await reply.text();
    version = reply.headers.get("ETag");
    const focused = document.activeElement === currentStop();
    keepOneStop(fresh, currentStop()?.getAttribute("href"));
    patch(live, fresh);
    if (focused) currentStop()?.focus({ preventScroll: true }); // its row may have moved
  }

  async function poll() {
    if (!document.hidden) {
      document.getElementById("stalled").hidden = await refresh().then(() => true, () => false);
    }
    setTimeout(poll, POLL_MS);
  }

  live.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".book a")) return;
    currentStop()?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });

  live.addEventListener("keydown", (event) => {
    const cell = event.target.closest("td, th");
    if (!cell || !MOVES[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const { rows } = cell.closest("table");
    let [row, column] = [cell.parentElement.rowIndex, cell.cellIndex];
    let next;
    do next = rows[(row += down)]?.cells[(column += right)];
    while (next && !next.querySelector("a"));
    next?.querySelector("a").focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  keepOneStop(live);
  setTimeout(poll, POLL_MS);
}

function typeDownwards(form) {
  const fields = [...form.querySelectorAll("input.amount")];
  form.addEventListener("keydown", (event) => {
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const place = fields.indexOf(event.target);
    if (!step || place < 0) return;
    event.preventDefault();
    const next = fields[place + step] ?? (step > 0 ? form.querySelector("button") : null);
    next?.focus();
    next?.select?.();
  });

  let sent = false;
  form.addEventListener("submit", () => (sent = true));
  addEventListener("beforeunload", (event) => {
    if (!sent && fields.some((field) => field.value !== field.defaultValue)) event.preventDefault();
  });
}

function editScale(form) {
  const body = form.querySelector("tbody");
  form.addEventListener("click", ({ target }) => {
    if (target.id === "add-grade") {
      const row = body.appendChild(body.rows[0].cloneNode(true));
      for (const field of row.querySelectorAll("input")) field.value = "";
      row.querySelector("input").focus();
    } else if ("grades" in target.dataset) {
      for (const name of ["grade", "percent"]) {
        const values = target.dataset[`${name}s`].split(" ");
        form.elements[name].forEach((field, place) => (field.value = values[place] ?? ""));
      }
    }
  });
}

document.querySelectorAll("#live").forEach(runGrid);
document.querySelectorAll("form[data-down]").forEach(typeDownwards);
document.querySelectorAll("#scale").forEach(editScale);
