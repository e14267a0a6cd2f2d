// The state of the page: its roll, its selected site and what it shows, and the ways to change
// them.
import { fingerprintOf, readAddress, writeAddress } from "./address.js";
import { changedCells } from "./changes.js";
import { connectCommand, showCommand } from "./command.js";
import { byId } from "./dom.js";
import { hasFinding } from "./findings.js";
import { FindingsPanel } from "./findings_panel.js";
import { Gallery } from "./gallery.js";
import { cellIndex, holds } from "./grid.js";
import { Painter } from "./paint.js";
import { Roller } from "./roll.js";
import { SiteTree } from "./site_tree.js";
import { connectSearch, showSites } from "./sites_panel.js";
import { Tiles } from "./tiles.js";
import { connectToolbar, showCell, showNotices, showToolbar } from "./toolbar.js";
import { MapView } from "./view.js";

const TABS = ["sites", "variants", "findings"];

export class Page {
  constructor(data, atlas) {
    this.data = data;
    this.tiles = new Tiles(data);
    this.roller = new Roller(data, this.tiles);
    this.markers = new Set(data.markers);
    this.findings = data.findings ?? [];
    this.show = {
      sprites: Boolean(data.game),
      wiring: !data.game || Boolean(data.start.showsWiring),
      areas: true,
      changes: true,
    };
    this.painters = [data.schematic, data.game].map(
      (style) => style && new Painter(style, this.tiles, data.sprites, atlas, this.show),
    );
    // Saved choices outlast an edit of the map, but not a command that asks for something else.
    this.request = fingerprintOf(
      data.request,
      data.levelCorner ? data.start : [data.start.site, data.start.z, data.start.box],
    );
    this.tree = new SiteTree(this.roller, data.dice?.[0], Object.entries(data.asked ?? {}));
    this.setRoll(0, {});
    this.connect();
    const saved = readAddress();
    if (saved?.request === this.request) this.restore(saved);
    else this.start(data.start);
    this.explored = this.tree.explore().then(() => this.onExplored());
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
    const tile = this.roll.grid.cells[cellIndex(this.size, [x, y, z])];
    return this.tiles.list[tile].map((atom) => this.data.atoms[atom]);
  }

  connect() {
    document.querySelector("aside").hidden = !this.data.configs;
    connectToolbar(this);
    connectCommand(this);
    connectSearch(this);
    this.gallery = new Gallery(this);
    this.findingsPanel = new FindingsPanel(this);
    for (const name of TABS) byId(`${name}-tab`).onclick = () => this.showTab(name);
    byId("reset").onclick = () => {
      this.setRoll(0, {});
      this.showAll();
    };
    addEventListener("hashchange", () => {
      const saved = readAddress();
      if (saved) this.restore(saved);
    });
    this.view = new MapView(byId("map"), this);
  }

  /** Opens on what the command has asked for. */
  start({ site, z, box, scale }) {
    const levelOf = ({ taken }) => this.roll.boxOf(taken).corner[2];
    this.selected = site ?? this.roll.sites.find((it) => !z || levelOf(it) === z)?.key;
    this.showTab(site || this.roll.sites.length === 1 ? "variants" : "sites");
    this.showAll();
    this.view.z = z ?? (this.site ? levelOf(this.site) : 1);
    if (site) this.goToSite();
    else this.view.fit(box);
    if (scale) this.view.zoom((scale * devicePixelRatio) / this.view.scale);
  }

  restore({ dice, decisions, selected, show, view }) {
    for (const name of Object.keys(this.show)) this.show[name] = Boolean(show[name]);
    this.show.sprites &&= Boolean(this.data.game);
    const number = this.data.dice?.findIndex(({ command }) => fingerprintOf(command) === dice);
    this.setRoll(number > 0 ? number : 0, decisions);
    this.lost = Object.entries(decisions).filter(
      ([key, pick]) => this.roll.decisions.get(key) !== pick,
    );
    this.selected = selected;
    Object.assign(this.view, { left: view.left, top: view.top, scale: view.scale });
    this.view.setLevel(view.z);
    this.showTab(this.site ? "variants" : "sites");
    this.showAll();
  }

  save() {
    const isOwn = ([key, pick]) => this.chosen.has(key) || this.data.asked[key] !== pick;
    const { left, top, scale, z } = this.view;
    writeAddress({
      request: this.request,
      dice: fingerprintOf(this.roll.dice?.command),
      decisions: Object.fromEntries(this.isAsAsked ? [] : [...this.roll.decisions].filter(isOwn)),
      selected: this.selected,
      show: this.show,
      view: { left, top, scale, z },
    });
  }

  /** The roll that was asked for, but for these decisions and with the dice of this number. */
  setRoll(dice, decisions) {
    const wishes = new Map(Object.entries({ ...this.data.asked, ...decisions }));
    this.take(this.roller.roll(this.data.dice?.[dice], wishes, new Set(wishes.keys())));
    this.chosen = new Set(Object.keys(decisions));
    this.isAsAsked = dice === 0 && this.chosen.size === 0;
  }

  take(roll) {
    this.roll = roll;
    this.wishes = new Map([...roll.wishes, ...roll.decisions]);
    this.moved = [];
    this.lost = [];
    const drawn = this.tiles.turned(this.roller.grid(0), roll.turn, this.data.mapTurned);
    this.changed = changedCells(this, drawn, roll.grid);
    this.present = new Set(this.findings.filter((it) => hasFinding(this.data, roll, it)));
    this.pins = [...this.present]
      .filter((it) => it.at)
      .map((finding) => ({ at: roll.place(finding.at), finding }));
    this.tree.add(roll);
  }

  /** This roll with more picks. The one at the site `shown` holds even if it is barred. */
  rollAfter(picks, shown, dice = this.roll.dice) {
    const forced = new Set([...this.roll.unlikely.keys(), ...picks.map(([key]) => key)]);
    return this.roller.roll(dice, new Map([...this.wishes, ...picks]), forced, shown);
  }

  rollWith(key, pick) {
    return this.rollAfter([[key, pick]], key);
  }

  /** Makes these picks, and keeps every other choice that they allow. */
  pickAll(picks, roll = this.rollAfter(picks)) {
    const before = this.roll;
    const keys = new Set(picks.map(([key]) => key));
    this.take(roll);
    this.noteMoved(before, keys);
    for (const key of keys) this.chosen.add(key);
    this.isAsAsked = false;
    if (before.turn !== roll.turn) this.view.fit();
  }

  /** Notes the decisions that differ from those of an earlier roll, but for the ones asked for. */
  noteMoved(before, asked) {
    this.moved = [...this.roll.decisions].filter(
      ([key, now]) => !asked.has(key) && (before.decisions.get(key) ?? now) !== now,
    );
  }

  choose(key, pick) {
    this.pickAll([[key, pick]]);
    this.showAll(key === this.selected);
  }

  goToSite() {
    if (!this.site) return;
    this.view.point(null);
    this.view.fit(this.roll.boxOf(this.site.taken), 3);
  }

  /**
   * Opens the finding that is pinned on a cell. With none, it selects the innermost site there, or
   * the next one out.
   */
  open(cell) {
    const sites = this.roll.sites
      .filter((site) => holds(this.roll.boxOf(site.taken), cell))
      .reverse();
    const pin = this.pins.find(({ at }) => `${at}` === `${cell}`);
    if (sites.length === 0 && !pin) return;
    const next = (sites.findIndex((site) => site.key === this.selected) + 1) % sites.length;
    this.selected = sites[next]?.key ?? this.selected;
    this.current = pin?.finding;
    this.showAll();
    this.showTab(pin ? "findings" : "variants");
    if (pin) this.findingsPanel.scrollTo(pin.finding);
  }

  showTab(shown) {
    for (const name of TABS) {
      byId(`${name}-tab`).setAttribute("aria-selected", name === shown);
      byId(`${name}-panel`).hidden = name !== shown;
    }
    if (shown === "variants") this.gallery.scrollToChosen();
    else this.gallery.compare(false);
  }

  /** The cards of a site do not depend on its own pick, so they stay when that changes. */
  showAll(keepsGallery) {
    showToolbar(this);
    if (this.data.configs) {
      if (!this.site) this.selected = this.roll.sites[0]?.key;
      showNotices(this);
      showCommand(this);
      showSites(this);
      this.findingsPanel.show();
      if (keepsGallery) this.gallery.showBrought();
      else this.gallery.show();
    }
    this.view.point(this.view.cursor);
    this.save();
  }

  onExplored() {
    if (!this.data.configs) return;
    showSites(this);
    this.findingsPanel.show();
    this.gallery.showBrought();
  }

  describe(cell, isHeld, isOnTheLeft) {
    showCell(this, cell, isHeld, isOnTheLeft);
  }

  onDrawn() {
    byId("level").value = this.view.z;
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.save(), 300);
  }
}
