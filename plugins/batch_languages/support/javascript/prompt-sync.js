// Stands in for the package of this name, which reads the terminal itself. Lines come from standard input.
const fs = require("fs");

let lines;
module.exports = () => (question = "") => {
  process.stdout.write(String(question));
  lines = lines || fs.readFileSync(0, "utf8").replace(/\n$/, "").split("\n");
  return lines.length ? lines.shift() : null;
};
