// What the diff page adds to its HTML: flipping by a click or a key, and pointing at cells.

function flip(pictures) {
  const isBefore = pictures.querySelector('[value="before"]')?.checked;
  const other = pictures.querySelector(isBefore ? '[value="after"]' : '[value="before"]');
  if (other) other.checked = true;
}

const numbersIn = (text) => text.split(",").map(Number);
const cellsAlong = (view, name) => Number(view.style.getPropertyValue(name));

/** Frames the cells of a line in the pictures beside it. */
function showCellsOf(line) {
  for (const spot of document.querySelectorAll(".spot")) spot.remove();
  if (!line?.dataset.cells) return;
  for (const view of line.closest(".change").querySelectorAll(".cells")) {
    const [west, south, level] = numbersIn(view.dataset.corner);
    for (const [x, y, z] of line.dataset.cells.split(" ").map(numbersIn)) {
      const isInside =
        x >= west &&
        x < west + cellsAlong(view, "--across") &&
        y >= south &&
        y < south + cellsAlong(view, "--down");
      if (z !== level || !isInside) continue;
      const spot = view.appendChild(document.createElement("span"));
      spot.className = "spot";
      spot.style.cssText = `--x: ${x - west}; --y: ${y - south}`;
    }
  }
}

/** Tells in a picture's caption which cell the pointer is on. */
function nameCell(view, event) {
  const { left, bottom, width } = view.getBoundingClientRect();
  const cell = width / cellsAlong(view, "--across");
  const [west, south, z] = numbersIn(view.dataset.corner);
  const x = west + Math.floor((event.clientX - left) / cell);
  const y = south + Math.floor((bottom - event.clientY) / cell);
  view.previousElementSibling.textContent = `${view.parentElement.className}, at (${x},${y},${z})`;
}

for (const view of document.querySelectorAll(".cells")) {
  const caption = view.previousElementSibling.textContent;
  view.onpointermove = (event) => nameCell(view, event);
  view.onpointerleave = () => (view.previousElementSibling.textContent = caption);
  view.onclick = (event) => event.target.closest(".pin") || flip(view.closest(".pictures"));
}

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => showCellsOf(event.target.closest("[data-cells]")));
}

document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "f" || event.ctrlKey || event.metaKey || event.altKey) return;
  document.querySelectorAll(".pictures").forEach(flip);
});
