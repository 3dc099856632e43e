const rows = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).slice(2);
// The rows are joined by walls, so a step off the side never reaches the next row.
const squares = [...rows.join("#")];
const width = rows[0].length + 1;

function fewestSteps() {
  let wave = [squares.indexOf("S")];
  for (let steps = 1; wave.length > 0; steps++) {
    const next = [];
    for (const here of wave) {
      for (const there of [here - 1, here + 1, here - width, here + width]) {
        if (squares[there] === "F") return steps;
        if (squares[there] === ".") {
          squares[there] = "#";
          next.push(there);
        }
      }
    }
    wave = next;
  }
  return -1;
}

console.log(String(fewestSteps()));
