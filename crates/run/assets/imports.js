// Prints each file that a script requires or imports, directly or not. Node's own parser reads the
// sources, and Node finds the modules. None of the user's code is run.
const acorn = require("internal/deps/acorn/acorn/dist/acorn");
const walk = require("internal/deps/acorn/acorn-walk/dist/walk");
const { readFileSync, realpathSync } = require("fs");
const { createRequire } = require("module");
const { isAbsolute } = require("path");

function parse(file) {
  const text = readFileSync(file, "utf8");
  const options = { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true };
  try {
    return acorn.parse(text, { ...options, sourceType: "script" });
  } catch {
    return acorn.parse(text, { ...options, sourceType: "module" });
  }
}

const files = new Set([realpathSync(process.argv[1])]);
for (const file of files) {
  if (!/\.[cm]?js$/i.test(file)) continue;
  walk.full(parse(file), (node) => {
    const isRequire = node.type === "CallExpression" && node.callee.name === "require";
    const name = isRequire ? node.arguments[0] : node.source;
    try {
      const found = createRequire(file).resolve(name.value ?? name.quasis[0].value.cooked);
      if (isAbsolute(found)) files.add(found);
    } catch {
      // The node names no module, or one that does not exist.
    }
  });
}
console.log([...files].join("\n"));
