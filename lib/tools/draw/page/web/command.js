// The `mapgraft run` command of a roll, quoted for the user's shell.
import { byId, element } from "./dom.js";

// Backslashes before a quote are doubled, and a % must stand outside the quotes to be escaped.
function quotedForCmd(word) {
  const escapes = { '"': '""', "%": '"^%"', "": "" };
  const text = word.replace(
    /(\\*)("|%|$)/g,
    (_, slashes, mark) => slashes + slashes + escapes[mark],
  );
  return `"${text}"`;
}

const SHELLS = {
  sh: (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`),
  PowerShell: (word) =>
    /^(--[a-z-]+|[a-zA-Z_./][\w./-]*)$/.test(word) ? word : `'${word.replace(/['‘’]/g, "$&$&")}'`,
  cmd: (word) => (/^[\w./:-]+$/.test(word) ? word : quotedForCmd(word)),
};

function wordsFor(roll) {
  const picks = roll.picks.flatMap((pick) =>
    pick.startsWith("-") ? [`--pick=${pick}`] : ["--pick", pick],
  );
  return [...roll.dice.command, ...picks];
}

async function copy() {
  byId("command-box").open = true;
  getSelection().selectAllChildren(byId("command"));
  const isCopied = await navigator.clipboard?.writeText(byId("command").textContent).then(
    () => true,
    () => false,
  );
  byId("copy").textContent = isCopied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (byId("copy").textContent = "Copy"), 2000);
}

/**
 * The choices of a roll that fails stop early, so the one that was asked for keeps its own command.
 */
export function showCommand({ data, roll, isAsAsked }) {
  const words = isAsAsked && data.failure ? data.request : wordsFor(roll);
  byId("command").textContent = words.map(SHELLS[byId("shell").value]).join(" ");
}

export function connectCommand(page) {
  byId("shell").append(...Object.keys(SHELLS).map((name) => element("option", {}, name)));
  byId("shell").value = navigator.platform.startsWith("Win") ? "cmd" : "sh";
  byId("shell").onchange = () => showCommand(page);
  byId("copy").onclick = copy;
}
