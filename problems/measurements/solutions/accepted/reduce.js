const [n, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const mean = values.reduce((total, x) => total + x, 0) / n;
const spread = values.reduce((total, x) => total + Math.abs(x - mean), 0) / n;
console.log(`${mean} ${spread}`);
