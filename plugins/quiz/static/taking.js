// Saves each answer as it is given, and shows the time left. The server decides when it is up.

import { Outbox } from "./outbox.js";

const TYPING_MS = 600;
const RETRY_MS = 2000;
const ENDING_MS = 1000;
const POLL_MS = 20_000; // brings extra time, and answers from other tabs
const TIMEOUT_MS = 15_000;
const HURRY_MS = 2 * TIMEOUT_MS;

const byId = (id) => document.getElementById(id);
const form = byId("paper");
const cards = new Map([...form.querySelectorAll("[data-place]")].map((card) => [card.dataset.place, card]));
const outbox = new Outbox(form.dataset.name);

let offset = form.dataset.now - Date.now(); // from this device's clock to the server's
let ends = Number(form.dataset.ends) || null;
let revision = form.dataset.revision;
let trouble = "";
let sending = false;
let handingIn = false;
let over = false;
let next = null;

const serverNow = () => Date.now() + offset;
const timeLeft = () => (ends ? Math.max(0, ends - serverNow()) : Infinity);
const fieldsOf = (place) => [...cards.get(place).querySelectorAll(`[name="a-${place}"]`)];
const isTick = (field) => field.type === "radio" || field.type === "checkbox";
const differs = (place, values) => JSON.stringify(read(place)) !== JSON.stringify(values);

function read(place) {
  return fieldsOf(place)
    .filter((field) => !isTick(field) || field.checked)
    .map((field) => field.value);
}

// Show an answer that was given elsewhere, unless a later one is waiting here.
function adopt(place, { values, stamp }) {
  if (!cards.has(place) || outbox.get(place)?.stamp > stamp) return;
  cards.get(place).dataset.stamp = stamp;
  if (!differs(place, values)) return;
  fieldsOf(place).forEach((field, index) => {
    if (isTick(field)) field.checked = values.includes(field.value);
    else field.value = values[index] ?? "";
  });
}

function recoverUnsent() {
  for (const [place, card] of cards) {
    outbox.settle(place, Number(card.dataset.saved));
    outbox.recover(place);
    if (outbox.get(place)) adopt(place, outbox.get(place));
  }
}

function give(place) {
  const card = cards.get(place);
  const stamp = Math.max(serverNow(), Number(card.dataset.stamp) + 1);
  card.dataset.stamp = stamp;
  outbox.put(place, { values: read(place), stamp });
}

function request(answers) {
  const body = new URLSearchParams({ csrf_token: form.elements.csrf_token.value, revision });
  for (const [place, { values, stamp }] of answers) {
    body.append(`at-${place}`, stamp);
    for (const value of values) body.append(`a-${place}`, value);
  }
  if (handingIn) body.append("hand_in", "1");
  return body;
}

// With no wait for a reply, so the answers stay in the outbox too.
function sendAside() {
  if (outbox.size) navigator.sendBeacon(form.dataset.saves, request(outbox.entries()));
}

function sendWithin(delay) {
  const at = performance.now() + delay;
  if (next && next.at <= at) return;
  clearTimeout(next?.timer);
  next = { at, timer: setTimeout(send, delay) };
}

async function send() {
  next = null;
  if (sending && timeLeft() < HURRY_MS) sendAside(); // a slow reply must not make an answer late
  if (sending || over) return;
  sending = true;
  recoverUnsent();
  const answers = outbox.entries();
  const words = byId("trouble").dataset;
  try {
    const reply = await fetch(form.dataset.saves, {
      method: "POST",
      headers: { Accept: "application/json" },
      body: request(answers),
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
    });
    const state = await reply.json();
    trouble = reply.ok ? "" : [400, 401].includes(reply.status) ? words.signedOut : state.message;
    if (reply.ok) receive(state, answers);
  } catch {
    trouble = words.offline;
  }
  sending = false;
  if (trouble) sendWithin(RETRY_MS);
  else sendWithin(handingIn ? 0 : outbox.size ? TYPING_MS : timeLeft() ? POLL_MS : ENDING_MS);
  show();
}

function receive(state, sent) {
  offset = state.now - Date.now();
  ({ ends, revision } = state);
  for (const [place, { stamp }] of sent) outbox.settle(place, stamp);
  for (const [place, answer] of Object.entries(state.news)) {
    outbox.settle(place, answer.stamp);
    adopt(place, answer);
    if (cards.has(place)) cards.get(place).dataset.saved = answer.stamp;
  }
  if (state.tooLate.length) byId("too-late").hidden = false;
  over = state.finished && !outbox.size;
  if (over && byId("too-late").hidden) location.replace(form.dataset.result);
}

function unanswered() {
  return [...cards].filter(([place]) => !read(place).length || read(place).some((value) => !value.trim()));
}

function showProgress() {
  const links = unanswered().map(([, card]) =>
    Object.assign(document.createElement("a"), { href: `#${card.id}`, textContent: card.dataset.number }),
  );
  const list = byId("unanswered");
  list.hidden = !links.length;
  if (list.dataset.shown !== links.join()) list.lastElementChild.replaceChildren(...links);
  list.dataset.shown = links.join();
  byId("answered").textContent = `${byId("answered").dataset.label} ${cards.size - links.length} / ${cards.size}`;
}

function showTime() {
  const seconds = Math.ceil(timeLeft() / 1000);
  const words = byId("trouble").dataset;
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  byId("timer").textContent = seconds > 86_400 ? "" : `${hours}${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
  byId("timer").classList.toggle("short", seconds < 60);
  const notice = over ? "" : trouble || (!seconds ? words.timeUp : seconds < 60 ? words.lastMinute : "");
  if (byId("trouble").textContent !== notice) byId("trouble").textContent = notice;
  const locked = over || handingIn || !seconds;
  if (locked && !byId("questions").disabled) sendWithin(0);
  byId("questions").disabled = byId("hand-in").disabled = locked;
}

function show() {
  const state = !outbox.size && byId("too-late").hidden ? "saved" : trouble || over ? "unsent" : "sending";
  byId("saving").className = state;
  byId("saving").textContent = byId("saving").dataset[state];
  showProgress();
  showTime();
}

form.addEventListener("input", ({ target }) => {
  give(target.closest("[data-place]").dataset.place);
  sendWithin(isTick(target) || target.matches("select") ? 0 : TYPING_MS);
  show();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter === byId("hand-in")) {
    const list = byId("unanswered");
    const numbers = unanswered().map(([, card]) => card.dataset.number);
    const missing = numbers.length ? `${list.firstChild.textContent}${numbers.join(", ")}\n` : "";
    sendAside(); // the question stops timers
    handingIn = confirm(missing + event.submitter.dataset.sure);
  }
  sendWithin(0);
  show();
});

addEventListener("online", () => sendWithin(0));
addEventListener("beforeunload", (event) => trouble && outbox.size && event.preventDefault());
document.addEventListener("visibilitychange", () => (document.hidden ? sendAside() : sendWithin(0)));

for (const [place, card] of cards) {
  card.dataset.saved = card.dataset.stamp;
  for (const field of fieldsOf(place)) if (field.matches("textarea, .typed")) field.maxLength = form.dataset.most;
  // It may have been answered while this script was still on its way.
  if (differs(place, JSON.parse(form.elements[`was-${place}`].value))) give(place);
}
recoverUnsent();
byId("bar").hidden = false;
byId("save").hidden = true;
setInterval(showTime, 250);
sendWithin(0);
show();
