// Recurses far beyond Node's own stack, and answers the map `AQE`.
const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
require("fs").readFileSync(0);
depth(100000);
console.log("Queen can escape.");
