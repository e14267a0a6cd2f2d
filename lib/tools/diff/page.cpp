// A diff as one page, with its pictures inside. It can be read and flipped without its script.
#include "tools/diff/wording.hpp"
#include "tools/draw/render/layout.hpp"
#include "tools/draw/render/painters.hpp"

namespace mapgraft {

// The build embeds these from the folder web/.
extern const std::string_view diff_page_html;
extern const std::string_view diff_page_css;
extern const std::string_view diff_page_js;

namespace {

// A long path may break before each of its words.
std::string code_element(std::string_view text) {
  constexpr size_t longest = 2000;
  std::string element = "<code>";
  for (const char c : markup_escaped(text.substr(0, longest)))
    element += c == '/' ? "<wbr>/" : std::string(1, c);
  return element + (text.size() > longest ? "…</code>" : "</code>");
}

constexpr Wording html{markup_escaped, code_element};

// Puts an element on a box of cells of a view. page.css works out the rest.
std::string style_on(const Box& box, const Box& view) {
  return fmt::format("style=\"--x:{};--y:{};--w:{};--h:{}\"", box.corner.x - view.corner.x,
                     box.corner.y - view.corner.y, box.size.x, box.size.y);
}

std::string rulers_of(const Box& view) {
  constexpr int most_marks = 16;
  const int apart = (std::max(view.size.x, view.size.y) + most_marks - 1) / most_marks;
  std::string text;
  for (const int x : ruler_marks(view.corner.x, view.far_corner().x, apart))
    text += fmt::format(R"(<span class="x" style="--x:{}">{}</span>)", x - view.corner.x, x);
  for (const int y : ruler_marks(view.corner.y, view.far_corner().y, apart))
    text += fmt::format(R"(<span class="y" style="--y:{}">{}</span>)", y - view.corner.y, y);
  return text;
}

class DiffPage {
 public:
  explicit DiffPage(const Diff& diff) : diff_(diff) {
    for (const MapChange& change : diff.changes) {
      if (change.finding) labels_.emplace(&change, labels_.size() + 1);
    }
  }

  std::string write() {
    if (diff_.changes.empty() && diff_.not_compared.empty()) body_ = "<p>No map has changed.</p>\n";
    add_gaps();
    const MapChange* last = nullptr;
    for (const MapChange& change : diff_.changes) {
      const bool is_new_map = last == nullptr || last->map != change.map;
      if (is_new_map) add_heading("h2", html.code(change.map), "map");
      const std::string_view list = list_title_of(change);
      if (!list.empty() && (is_new_map || last->kind != change.kind))
        add_heading("h3", std::string(list), "");
      list.empty() ? add_section(change) : add_item(change);
      last = &change;
    }
    return filled_in(diff_page_html, {{"/*@STYLE@*/", diff_page_css},
                                      {"@SUMMARY@", summary()},
                                      {"@CONTENTS@", contents_},
                                      {"@BODY@", body_},
                                      {"/*@SCRIPT@*/", diff_page_js}});
  }

 private:
  struct Pin {
    const MapChange* finding;
    Coord at;
  };

  std::string summary() const {
    size_t edits = 0, brought = 0, fixed = 0;
    for (const MapChange& change : diff_.changes) {
      edits += list_title_of(change).empty() ? 1 : 0;
      brought += change.status == "new" ? 1 : 0;
      fixed += change.status == "fixed" ? 1 : 0;
    }
    std::string text = count_of(edits, "change");
    if (brought != 0) text += ", <b class=\"new\">" + count_of(brought, "new finding") + "</b>";
    if (fixed != 0) text += ", " + count_of(fixed, "fixed finding");
    if (!diff_.not_compared.empty())
      text += fmt::format(", <b class=\"new\">{} not compared</b>", diff_.not_compared.size());
    return text;
  }

  void add_heading(std::string_view tag, const std::string& text, std::string_view style) {
    body_ += fmt::format("<{0} id=\"part-{1}\">{2}</{0}>\n", tag, ++headings_, text);
    contents_ += fmt::format("<a class=\"{}\" href=\"#part-{}\">{}</a>\n", style, headings_, text);
  }

  // What the page does not show comes first, so that it is not taken for unchanged.
  void add_gaps() {
    if (!diff_.not_compared.empty()) add_heading("h2", "Not compared", "map");
    for (const auto& [file, reason] : diff_.not_compared)
      body_ +=
          fmt::format("<p class=\"item new\">{}: {}</p>\n", html.code(file), html.plain(reason));
    if (diff_.warnings.all().empty()) return;
    body_ += fmt::format("<details><summary>{} from making this page</summary>\n",
                         count_of(diff_.warnings.all().size(), "warning"));
    for (const Warnings::Warning& it : diff_.warnings.all())
      body_ += fmt::format("<p>{} {}</p>\n", html.plain(it.where.file), html.plain(it.cause));
    body_ += "</details>\n";
  }

  std::vector<Pin> pins_in(const MapChange& shown) const {
    std::vector<Pin> pins;
    if (shown.views.empty()) return pins;
    for (const auto& [finding, label] : labels_) {
      if (const std::optional<Coord> at = pin_in(shown, *finding)) pins.push_back({finding, *at});
    }
    return pins;
  }

  std::string finding_line(const MapChange& change, const std::string& attributes) const {
    const bool is_access = change.kind == MapChange::Kind::access;
    return fmt::format(
        "<p class=\"item {}\" {}><span class=\"number\">{}</span> <b>{}</b> {}</p>\n",
        change.status, attributes, labels_.at(&change), is_access ? "access" : change.status,
        html.item_of(change));
  }

  // A finding that is fixed is pinned on the old side, and any other on the new.
  void add_side(const ChangeView& view, const ChangeView::Side& side, std::string_view name,
                const std::vector<Pin>& pins) {
    const Box& box = view.box;
    body_ += fmt::format(
        "<figure class=\"{0}\"><figcaption>{0}, z {1}</figcaption>"
        "<div class=\"cells\" data-corner=\"{2}\" style=\"--across:{3};--down:{4}\">"
        "<img alt=\"The map, {0}\" {5} src=\"data:image/png;base64,{6}\">{7}",
        name, box.corner.z, box.corner.text(), box.size.x, box.size.y, style_on(side.box, box),
        base64_of(side.png), rulers_of(box));
    for (const auto& [finding, at] : pins) {
      if (!box.holds(at) || (finding->status == "fixed") != (name == "before")) continue;
      body_ += fmt::format(
          "<a class=\"pin {0}\" {1} href=\"#finding-{2}\" title=\"{3}\"><span "
          "class=\"number\">{2}</span></a>",
          finding->status, style_on({at, {}}, box), labels_.at(finding),
          html.plain(finding->finding ? finding->finding->message : ""));
    }
    body_ += "</div></figure>\n";
  }

  void add_views(const MapChange& change, const std::vector<Pin>& pins) {
    if (change.views.empty()) return;
    body_ += "<div class=\"pictures\">\n";
    if (change.views[0].before && change.views[0].after) {
      for (const std::string_view name : {"before", "after", "both"}) {
        body_ += fmt::format(
            "<label><input type=\"radio\" name=\"side-{0}\" value=\"{1}\"{2}> {1}</label>\n",
            headings_, name, name == "after" ? " checked" : "");
      }
    }
    for (const ChangeView& view : change.views) {
      body_ += "<div class=\"view\">\n";
      if (view.before) add_side(view, *view.before, "before", pins);
      if (view.after) add_side(view, *view.after, "after", pins);
      body_ += "</div>\n";
    }
    body_ += "</div>\n";
  }

  void add_atoms(const MapChange& change) {
    constexpr size_t most_lines = 2000;
    const std::vector<AtomLine> lines = html.lines_of(change);
    body_ += "<ul>\n";
    for (const AtomLine& line : std::span(lines).first(std::min(lines.size(), most_lines))) {
      std::vector<std::string> cells;
      for (const Coord at : line.cells) {
        if (const std::optional<Coord> shown = change.on_map ? change.on_map(at) : at)
          cells.push_back(shown->text());
      }
      body_ += fmt::format(R"(<li class="{}" tabindex="0" data-cells="{}">{})", line.verb,
                           joined(cells, " "), line.text);
      for (const std::string& var : line.vars) body_ += "<div>" + var + "</div>";
      body_ += "</li>\n";
    }
    if (lines.size() > most_lines)
      body_ += fmt::format("<li>and {} more, which <code>--format json</code> lists</li>\n",
                           lines.size() - most_lines);
    body_ += "</ul>\n";
  }

  void add_section(const MapChange& change) {
    const std::vector<Pin> pins = pins_in(change);
    const bool has_new =
        std::ranges::any_of(pins, [](const Pin& it) { return it.finding->status == "new"; });
    body_ += "<section>\n";
    add_heading("h3", html.heading_of(change), has_new ? "new" : "");
    body_ += fmt::format("<p>{}</p>\n<div class=\"change\">\n", html.about(change));
    add_views(change, pins);
    body_ += "<div class=\"atoms\">\n";
    for (const auto& [finding, at] : pins)
      body_ += finding_line(*finding, cell_attributes(*finding, at));
    add_atoms(change);
    body_ += "</div></div></section>\n";
  }

  // A pin leads to the first line that tells of its finding.
  std::string cell_attributes(const MapChange& finding, std::optional<Coord> at) {
    std::string text = at ? fmt::format("data-cells=\"{}\"", at->text()) : "";
    if (told_.insert(&finding).second)
      text += fmt::format(" id=\"finding-{}\"", labels_.at(&finding));
    return text;
  }

  void add_item(const MapChange& change) {
    if (!change.finding) {
      body_ += fmt::format("<p class=\"item\">{}</p>\n", html.item_of(change));
      return;
    }
    body_ += finding_line(change, cell_attributes(change, std::nullopt));
    add_views(change, pins_in(change));
  }

  const Diff& diff_;
  std::map<const MapChange*, size_t> labels_;  // the number of each finding, from 1
  std::set<const MapChange*> told_;
  size_t headings_ = 0;
  std::string contents_;
  std::string body_;
};

}  // namespace

std::string write_page(const Diff& diff) { return DiffPage(diff).write(); }

}  // namespace mapgraft
