// Checks the syntax of the file in the first argument. If it is an online judge's bare function,
// this rewrites it to pass the lines of standard input to that function.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const vm = require("node:vm");

const READS_STDIN = /\bprocess\s*\.\s*stdin\b|(\brequire\s*\(|\bfrom|\bimport\s*\()\s*["'](node:)?(fs|readline|process)\b/;
const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g;
const DECLARATION = /\b(?:function|const|let|var)\s+([\p{ID_Start}$_][\p{ID_Continue}$]*)/gu;
const ANONYMOUS_START = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*(?=function\s*\(|(\([^()]*\)|[\w$]+)\s*=>)/;

const path = process.argv[2];
let source = fs.readFileSync(path, "utf8").replace(/^#!.*/, "");
if (!READS_STDIN.test(source.replace(COMMENT, ""))) {
  source = source.replace(/^export\s+(default\s+|\{[^}]*\})?/gm, "").replace(ANONYMOUS_START, "$&var solve = ");
  fs.writeFileSync(path, source);
  checkSyntax();
  fs.writeFileSync(path, adaptBareFunction(source));
} else {
  checkSyntax();
}

function checkSyntax() {
  const { status } = spawnSync(process.execPath, ["--check", path], { stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

/** Returns the name and the text of each top-level function. */
function listFunctions(source) {
  const context = vm.createContext({ console: { log() {} }, module: {}, exports: {}, require });
  try {
    vm.runInContext(source, context, { timeout: 500 });
  } catch {
    // A sample call may fail or hang, but the functions that precede it are defined.
  }
  const names = new Set(source.matchAll(DECLARATION).map((match) => match[1]));
  return [...names].flatMap((name) => {
    try {
      const value = vm.runInContext(name, context);
      return typeof value === "function" && source.includes(`${value}`) ? [{ name, text: `${value}` }] : [];
    } catch {
      return []; // The name is local.
    }
  });
}

function adaptBareFunction(source) {
  const functions = listFunctions(source);
  const toCallPattern = ({ name }) => new RegExp(`(?<![\\w$.])${RegExp.escape(name)}(?=\\s*\\()`, "g");
  const isUsedBy = (callee, caller) =>
    caller !== callee && new RegExp(`\\b${RegExp.escape(callee.name)}\\b`).test(caller.text.replace(COMMENT, ""));
  // The solution is the longest function that is no other's helper.
  const solution = functions
    .filter((callee) => !functions.some((caller) => isUsedBy(callee, caller)))
    .toSorted((a, b) => b.text.length - a.text.length)[0];
  if (!solution) {
    console.error(`${path} neither reads standard input nor has a top-level function to call.`);
    process.exit(1);
  }

  // Sample calls must not run, since they could change the solution's global variables.
  const bodies = new RegExp(`(${functions.map(({ text }) => RegExp.escape(text)).join("|")})`);
  const withoutCalls = source
    .split(bodies)
    .map((part, index) => (index % 2 ? part : part.replace(toCallPattern(solution), "Function.prototype")))
    .join("");
  // The prefix shares the first line, so that an error has the original line number.
  return `let judgeIsMuted = true; console.log = ((log) => (...values) => judgeIsMuted || log(...values))(console.log); ${withoutCalls}
;judgeIsMuted = false;
Promise.resolve(${solution.name}(process.getBuiltinModule("fs").readFileSync(0, "utf8").trimEnd().split("\\n")))
  .then((answer) => answer === undefined || console.log(answer));
`;
}
