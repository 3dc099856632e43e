// Mistake: trim() throws away the spaces at the end of the note.
const [first, note = ""] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const hidden = note.replace(/[a-z]/gi, (letter) => {
  const base = letter >= "a" ? 97 : 65;
  return String.fromCharCode(base + ((letter.charCodeAt(0) - base + Number(first)) % 26));
});
console.log(hidden);
