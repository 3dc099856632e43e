// Answers that the server has not confirmed, by place. They outlive a reload, and tabs share them.

export class Outbox {
  #name;
  #answers = new Map();

  constructor(name) {
    this.#name = name;
  }

  get size() {
    return this.#answers.size;
  }

  get(place) {
    return this.#answers.get(place);
  }

  put(place, answer) {
    this.#answers.set(place, answer);
    this.#storage((store) => store.setItem(this.#key(place), JSON.stringify(answer)));
  }

  // Forget the answer in this place, unless it was given after `stamp`.
  settle(place, stamp) {
    if (this.get(place)?.stamp <= stamp) this.#answers.delete(place);
    if (this.#stored(place)?.stamp <= stamp) this.#storage((store) => store.removeItem(this.#key(place)));
  }

  // Take up what another tab, or this one before a reload, has left unsent.
  recover(place) {
    const stored = this.#stored(place);
    if (stored?.stamp > (this.get(place)?.stamp ?? 0)) this.#answers.set(place, stored);
  }

  entries() {
    return [...this.#answers];
  }

  #key(place) {
    return `${this.#name}-${place}`;
  }

  #stored(place) {
    return this.#storage((store) => JSON.parse(store.getItem(this.#key(place))));
  }

  // A browser may forbid storage or have it full. The answers then wait in memory only.
  #storage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }
}
