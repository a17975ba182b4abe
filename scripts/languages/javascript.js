const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));

function width(rows, at) {
  return rows[at].length; // crashes
}

const rows = require("fs").readFileSync(0, "utf8").split("\n");
if (process.env.MODE === "crash") width(rows, 9);
if (depth(200000) > 0) console.log("Queen can escape.");
