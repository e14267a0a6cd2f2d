// The `mapgraft run` command of a roll, quoted for the user's shell.
/* exported SHELLS, wordsFor */

const SHELLS = {
  sh: (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`),
  PowerShell: (word) => (/^(--[a-z-]+|[a-zA-Z_./][\w./-]*)$/.test(word) ? word : `'${word.replace(/['‘’]/g, "$&$&")}'`),
  // Backslashes before a quote are doubled, and a % must stand outside the quotes to be escaped.
  cmd: (word) => (/^[\w./:-]+$/.test(word) ? word : `"${word.replace(/(\\*)("|%|$)/g, (_, slashes, mark) => slashes + slashes + ({ '"': '""', "%": '"^%"' }[mark] ?? ""))}"`),
};

function wordsFor(roll) {
  const picks = roll.picks.flatMap((pick) => (pick.startsWith("-") ? [`--pick=${pick}`] : ["--pick", pick]));
  return [...roll.dice.command, ...picks];
}
