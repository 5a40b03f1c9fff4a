// Stands in for a browser's dialogs, which are all that a beginner's script has for input and output.
const ask = require("./prompt-sync")();

globalThis.prompt = (question = "") => ask(`${question}\n`);
globalThis.alert = (message) => console.log(String(message));
globalThis.confirm = () => false;
