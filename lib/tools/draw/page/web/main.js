// Reads the page's data and its sprites, and starts it.
import { byId } from "./dom.js";
import { Page } from "./page.js";

async function startPage() {
  const data = JSON.parse(byId("data").textContent);
  const bytes = Uint8Array.from(atob(data.atlas), (letter) => letter.charCodeAt(0));
  window.mapgraftPage = new Page(data, await createImageBitmap(new Blob([bytes])));
}

startPage();
