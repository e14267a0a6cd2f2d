// Ties the map, the sites, the command and the findings together.
/* global CELL, MapView, Painter, Roller, SHELLS, SPACE, Tiles, cellIndex, changedCells, element, holds, showGallery, titleOf, wordsFor */

const byId = (id) => document.getElementById(id);

class Page {
  /** `fingerprint` tells this page's saved choices from those of another page at the same address. */
  constructor(data, atlas, fingerprint) {
    const tiles = new Tiles(data);
    Object.assign(this, { data, tiles, fingerprint, roller: new Roller(data, tiles), markers: new Set(data.markers), findings: data.findings ?? [] });
    this.show = { sprites: Boolean(data.game), wiring: !data.game || data.start.showsWiring, areas: true, changes: true };
    this.painters = [data.schematic, data.game].map((style) => style && new Painter(style, tiles, data.sprites, atlas, this.show));
    const saved = this.readSaved();
    Object.assign(this.show, saved?.show, { sprites: Boolean(data.game) && (saved?.show.sprites ?? true) });
    this.setRoll(saved?.dice ?? 0, saved?.decisions ?? {});
    this.connect();
    this.view = new MapView(byId("map"), this);
    this.selected = saved?.selected ?? data.start.site ?? this.roll.sites.find((site) => !data.start.z || this.roll.boxOf(site.taken).corner[2] === data.start.z)?.key;
    this.showAll();
    this.view.z = data.start.z ?? (this.site ? this.roll.boxOf(this.site.taken).corner[2] : 1);
    if (data.start.site) this.goToSite();
    else this.view.fit(data.start.box);
    if (data.start.scale) this.view.zoom((data.start.scale * devicePixelRatio) / this.view.scale);
    Object.assign(this.view, saved?.view);
  }

  get painter() {
    return this.painters[Number(this.show.sprites)];
  }

  get style() {
    return `${this.show.sprites} ${this.show.wiring} ${this.show.areas}`;
  }

  get site() {
    return this.roll.sites.find((it) => it.key === this.selected);
  }

  get size() {
    return this.roll.grid.size;
  }

  /** The atoms on a cell of the roll that is shown, as the map's file would spell them. */
  atomsAt(x, y, z) {
    return this.tiles.list[this.roll.grid.cells[cellIndex(this.size, [x, y, z])]].map((atom) => this.data.atoms[atom]);
  }

  // The choices live in the address, so that they outlast a reload and can be sent as a link.
  readSaved() {
    try {
      const saved = JSON.parse(decodeURIComponent(location.hash.slice(1)));
      return saved.page === this.fingerprint ? saved : undefined;
    } catch {
      return undefined;
    }
  }

  save() {
    const decisions = Object.fromEntries([...this.roll.decisions].filter(([key, pick]) => !this.isAsAsked && this.data.asked[key] !== pick));
    const { left, top, scale, z } = this.view;
    const state = { page: this.fingerprint, dice: this.dice, decisions, selected: this.selected, show: this.show, view: { left, top, scale, z } };
    history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(state))}`);
  }

  /** The roll that was asked for, but for these decisions. */
  setRoll(dice, decisions) {
    this.dice = dice;
    const wishes = new Map(Object.entries({ ...this.data.asked, ...decisions }));
    this.take(this.roller.roll(this.data.dice?.[dice], wishes, new Set(wishes.keys())));
    this.isAsAsked = dice === 0 && Object.keys(decisions).length === 0;
  }

  take(roll) {
    this.roll = roll;
    this.wishes = new Map([...roll.wishes, ...roll.decisions]);
    this.moved = [];
    const drawn = this.tiles.turned(this.roller.grid(0), roll.turn, this.data.mapTurned);
    this.changed = changedCells(this, drawn, roll.grid);
    const has = (finding) => Object.entries(finding.needs).every(([key, pick]) => roll.decisions.get(key) === pick);
    const fitsDice = (finding) => !finding.needsSeed || this.data.dice[finding.dice].seed === roll.dice.seed;
    this.present = new Set(this.findings.filter((it) => has(it) && fitsDice(it) && (it.about.severity !== "fault" || roll.failure)));
    this.pins = [...this.present].filter((it) => it.at).map((finding) => ({ at: roll.place(finding.at), finding }));
  }

  rollWith(key, pick) {
    return this.roller.roll(this.roll.dice, new Map(this.wishes).set(key, pick), new Set([...this.roll.unlikely.keys(), key]), key);
  }

  choose(key, pick) {
    const before = this.roll;
    this.take(this.roller.roll(before.dice, new Map(this.wishes).set(key, pick), new Set([...before.unlikely.keys(), key])));
    this.moved = [...this.roll.decisions].filter(([other, now]) => other !== key && (before.decisions.get(other) ?? now) !== now);
    this.isAsAsked = false;
    if (before.turn !== this.roll.turn) this.view.fit();
    this.showAll(key === this.selected);
  }

  connect() {
    const isLevel = Boolean(this.data.levelCorner);
    byId("title").textContent = document.title;
    document.querySelector("aside").hidden = isLevel;
    for (let z = 1; z <= this.size[2]; z++) byId("level").append(element("option", { value: z }, `${z - 1 + (this.data.levelCorner?.[2] ?? 1)}`));
    byId("level-label").hidden = this.size[2] === 1;
    byId("level").onchange = (event) => this.view.setLevel(Number(event.target.value));
    byId("zoom-in").onclick = () => this.view.zoom(1.3);
    byId("zoom-out").onclick = () => this.view.zoom(1 / 1.3);
    byId("fit").onclick = () => this.view.fit();
    for (const name of Object.keys(this.show)) {
      byId(`show-${name}`).onchange = (event) => {
        this.show[name] = event.target.checked;
        if (name === "sprites") this.show.wiring = !this.show.sprites;
        this.showAll();
      };
    }
    byId("sites").onchange = (event) => this.select(event.target.value, true);
    byId("go").onclick = () => this.goToSite();
    byId("reset").onclick = () => this.showRollOf({ dice: 0, decisions: {} });
    for (const name of ["variants", "findings"]) byId(`${name}-tab`).onclick = () => this.showTab(name);
    byId("findings-tab").textContent = this.data.isChecked ? `Findings (${this.findings.length})` : "Not checked";
    byId("findings-tab").classList.toggle("alert", this.findings.length > 0);
    byId("note").textContent = this.data.note ? `Note: ${this.data.note}` : "";
    byId("shell").append(...Object.keys(SHELLS).map((name) => element("option", {}, name)));
    byId("shell").value = navigator.platform.startsWith("Win") ? "cmd" : "sh";
    byId("shell").onchange = () => this.showRoll();
    byId("copy").onclick = () => this.copy();
  }

  async copy() {
    getSelection().selectAllChildren(byId("command"));
    const isCopied = await navigator.clipboard?.writeText(byId("command").textContent).then(() => true, () => false);
    byId("copy").textContent = isCopied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (byId("copy").textContent = "Copy"), 2000);
  }

  showTab(shown) {
    for (const name of ["variants", "findings"]) {
      byId(`${name}-tab`).setAttribute("aria-selected", name === shown);
      byId(`${name}-panel`).hidden = name !== shown;
    }
  }

  /** The cards of a site do not depend on its own pick, so they stay when that changes. */
  showAll(keepsGallery) {
    this.showToolbar();
    if (this.data.configs) {
      if (!this.site) this.selected = this.roll.sites[0]?.key;
      this.showRoll();
      this.showFindings();
      if (!keepsGallery) showGallery(byId("gallery"), this, this.site);
      this.save();
    }
    this.view.point(this.view.cursor);
  }

  showToolbar() {
    const { game, levelCorner, key } = this.data;
    const applies = { sprites: game, wiring: !levelCorner, areas: !levelCorner && !this.show.sprites, changes: !levelCorner };
    for (const name of Object.keys(this.show)) Object.assign(byId(`show-${name}`), { checked: this.show[name] }).parentElement.hidden = !applies[name];
    const samples = Object.entries(this.show.sprites ? {} : key).map(([name, sprites]) => {
      const canvas = element("canvas", { width: CELL, height: CELL });
      Object.assign(canvas.getContext("2d"), { fillStyle: SPACE }).fillRect(0, 0, CELL, CELL);
      for (const sprite of sprites) this.painter.drawSprite(canvas.getContext("2d"), sprite, 0, 0);
      return element("li", {}, canvas, name);
    });
    const marks = levelCorner ? [] : ["site", "changed", "finding"].map((name) => element("li", {}, element("span", { className: `mark ${name}` }), name));
    byId("legend").replaceChildren(...samples, ...marks);
  }

  showRoll() {
    const { roll } = this;
    const asked = this.isAsAsked ? this.data.failure : undefined;
    byId("command").textContent = (asked?.command ?? wordsFor(roll)).map(SHELLS[byId("shell").value]).join(" ");
    const failure = asked?.cause ?? roll.failure;
    const notices = [
      ["failing", failure && `This roll fails, so a server would load the plain map. ${failure}`],
      ["gap", roll.gap && `The page does not hold what operation ${roll.gap} makes of these choices. Run the command to see it.`],
      ["unlikely", roll.unlikely.size && `No server gets this roll without a pick. ${[...roll.unlikely].map(([key, why]) => `${key}: ${why}.`).join(" ")}`],
      ["moved", this.moved.length && `That also changed ${this.moved.map(([key, pick]) => `${key} to ${pick}`).join(", ")}.`],
    ];
    byId("notice").replaceChildren(...notices.filter(([, text]) => text).map(([className, text]) => element("p", { className }, text)));
    byId("sites").replaceChildren(...roll.sites.map(({ key, taken, depth }) => element("option", { value: key, selected: key === this.selected }, `${"· ".repeat(depth)}${key}: ${titleOf(taken)}`)));
    byId("site-row").hidden = roll.sites.length === 0;
    byId("switches").replaceChildren(...roll.switches.slice(0, 100).map((it) => this.switchFor(it)));
  }

  /** The choice of an operation that is decided as a whole. */
  switchFor({ key, op, options, taken }) {
    const name = ({ pick, never }) => `${pick === "run" ? "runs" : pick === "none" ? "is skipped" : op.turns ? `${pick}°` : pick}${never ? " (forced)" : ""}`;
    const select = element("select", { name: key }, ...options.map((it) => element("option", { value: it.pick, selected: it === taken }, name(it))));
    select.onchange = () => {
      this.choose(key, select.value);
      [...byId("switches").querySelectorAll("select")].find((it) => it.name === key)?.focus();
    };
    const facts = [op.type, op.chance < 100 && `${op.chance}%`, op.when && `when ${op.when}`].filter(Boolean).join(", ");
    return element("label", {}, `${key} (${facts}) `, select);
  }

  showFindings() {
    this.buttons ??= this.findings.map((finding) => {
      const { severity, name, file, line, message } = finding.about;
      const button = element("button", { className: severity }, element("b", {}, `${severity} [${name}]`), element("small"), `\n${message}\n`, element("small", {}, `${file}:${line}`));
      button.onclick = () => this.showRollOf(finding);
      byId("findings").append(element("li", {}, button));
      return button;
    });
    this.findings.forEach((finding, i) => {
      this.buttons[i].querySelector("small").textContent = !finding.decisions ? "" : this.present.has(finding) ? " in this roll" : " click for a roll that has it";
      this.buttons[i].setAttribute("aria-current", finding === this.current);
    });
  }

  showRollOf(finding) {
    this.current = finding;
    if (finding.decisions) this.setRoll(finding.dice, finding.decisions);
    const at = finding.at && this.roll.place(finding.at);
    const needed = this.roll.sites.filter((site) => finding.needs?.[site.key]);
    this.selected = (needed.findLast((site) => site.key.startsWith(`${finding.about.op}@`)) ?? needed.at(-1))?.key ?? this.selected;
    if (at) {
      this.view.fit({ corner: at, size: [1, 1] }, 7);
      Object.assign(this.view, { cursor: at, isHeld: true });
    }
    this.showAll();
  }

  goToSite() {
    if (this.site) this.view.fit(this.roll.boxOf(this.site.taken), 3);
  }

  select(key, goesThere) {
    this.selected = key;
    this.showTab("variants");
    if (goesThere) this.goToSite();
    this.showAll();
  }

  /** Opens the finding that is pinned on a cell. With none, it selects the innermost site there, or the next one out. */
  open(cell) {
    const sites = this.roll.sites.filter((site) => holds(this.roll.boxOf(site.taken), cell)).reverse();
    if (sites.length) this.select(sites[(sites.findIndex((site) => site.key === this.selected) + 1) % sites.length].key);
    const pin = this.pins.find(({ at }) => `${at}` === `${cell}`);
    if (!pin) return;
    this.current = pin.finding;
    this.showTab("findings");
    this.showFindings();
    this.buttons[this.findings.indexOf(pin.finding)].scrollIntoView({ block: "nearest" });
  }

  describe(cell, isHeld, isOnTheLeft) {
    byId("cell").className = `${isOnTheLeft ? "aside" : ""} ${isHeld ? "held" : ""}`;
    if (!cell) return byId("cell").replaceChildren();
    const corner = this.data.levelCorner;
    const place = corner ? [cell[0] - 1 + corner[0], this.size[1] - cell[1] + corner[1], cell[2] - 1 + corner[2]] : cell;
    const pins = this.pins.filter((pin) => `${pin.at}` === `${cell}`).map(({ finding }) => `${finding.about.severity}: ${finding.about.message}`);
    const text = [`(${place}) ${isHeld ? "held: click again to let go" : "click to hold and scroll"}`, ...pins, ...this.atomsAt(...cell)].join("\n");
    if (byId("cell").textContent !== text) byId("cell").textContent = text;
  }

  onDrawn() {
    byId("level").value = this.view.z;
    clearTimeout(this.saving);
    if (this.data.configs) this.saving = setTimeout(() => this.save(), 300);
  }
}

async function start() {
  const text = byId("data").textContent;
  const data = JSON.parse(text);
  const atlas = await createImageBitmap(new Blob([Uint8Array.from(atob(data.atlas), (letter) => letter.charCodeAt(0))]));
  let fingerprint = 0;
  for (let i = 0; i < text.length; i++) fingerprint = (Math.imul(fingerprint, 31) + text.charCodeAt(i)) | 0;
  window.mapgraftPage = new Page(data, atlas, fingerprint);
}

start();
