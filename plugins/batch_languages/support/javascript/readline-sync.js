// Stands in for the package of this name, which reads the terminal itself.
const ask = require("./prompt-sync")();

exports.question = exports.prompt = (question) => ask(question) ?? "";
exports.questionInt = (question) => parseInt(ask(question), 10);
exports.keyInPause = exports.setDefaultOptions = () => {};
