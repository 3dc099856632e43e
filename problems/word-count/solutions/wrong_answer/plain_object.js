// Mistake: a plain object is not an empty dictionary; it already has the key "constructor".
const words = require("fs").readFileSync(0, "utf8").trim().toLowerCase().split(/\s+/).slice(1);
const counts = {};
for (const word of words) counts[word] = (counts[word] || 0) + 1;
console.log(Object.keys(counts).map((word) => `${word} ${counts[word]}`).join("\n"));
