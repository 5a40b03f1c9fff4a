// Loaded before the program, to give it what it had at home for input and output.
const fs = require("fs");
const path = require("path");

// An ES module looks for a package only in a folder node_modules above it.
for (const name of ["prompt-sync", "readline-sync"]) {
  const folder = path.join(__dirname, "..", "node_modules", name);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "index.js"), `module.exports = require("../../support/${name}.js");`);
}

// A browser's dialogs are all that a beginner's script has.
const ask = require("./prompt-sync")();
globalThis.prompt = (question = "") => ask(question && `${question}\n`);
globalThis.alert = (message) => console.log(String(message));
globalThis.confirm = () => false;

// Standard input is never a terminal. If standard output seemed to be one, `readline` would echo the input to it.
process.stdout.isTTY = false;
