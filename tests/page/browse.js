// browse.js CHROMIUM: drives a browser for the tests. Each line that it reads is the name of one of
// Playwright's page methods with its arguments, as JSON, and each line that it prints is the answer.
const readline = require("node:readline");
const { chromium } = require("playwright-core");

async function serve() {
  const browser = await chromium.launch({ executablePath: process.argv[2], args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 600 }, permissions: ["clipboard-read", "clipboard-write"] });
    const problems = [];
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("dialog", (dialog) => problems.push(dialog.message()));
    for await (const line of readline.createInterface({ input: process.stdin })) {
      const [name, ...given] = JSON.parse(line);
      const [part, method] = name.includes(".") ? [page[name.split(".")[0]], name.split(".")[1]] : [page, name];
      const value = await part[method](...given).catch((error) => problems.push(error.message));
      console.log(JSON.stringify({ value: name === "evaluate" ? value : undefined, problems: problems.splice(0) }));
    }
  } finally {
    await browser.close();
  }
}

serve();
