// A diff as Markdown, for a terminal or a job's summary.
#include "base/unicode.hpp"
#include "tools/diff/wording.hpp"

namespace mapgraft {
namespace {

// Any text on one line, with nothing left in it that Markdown or HTML would act on.
std::string plain(std::string_view text) {
  constexpr size_t longest = 400;
  const std::string valid = as_utf8(text);
  std::string escaped;
  std::string_view rest = valid;
  for (size_t count = 0; const std::optional<char32_t> character = take_character(rest); ++count) {
    if (count == longest) return escaped + "...";
    if (std::u32string_view(U"<>&*_`[]\\|~#!$@:").find(*character) != nowhere) {
      escaped += fmt::format("&#{};", static_cast<int>(*character));
    } else {
      const bool is_control = *character < U' ' || (*character >= 0x7F && *character < 0xA0);
      append_utf8(escaped, is_control ? U' ' : *character);
    }
  }
  return escaped;
}

std::string code(std::string_view text) {
  constexpr size_t longest = 200;
  const bool is_safe = !text.empty() && text.size() <= longest &&
                       text == printable(as_utf8(text)) &&
                       text.find_first_of("\t`<>[]|") == nowhere;
  return is_safe ? fmt::format("`{}`", text) : fmt::format("<code>{}</code>", plain(text));
}

constexpr Wording markdown{plain, code};

std::string section_of(const MapChange& change) {
  constexpr size_t most_lines = 60;
  std::string text = fmt::format("\n### {}\n", markdown.heading_of(change));
  if (const std::string about = markdown.about(change); !about.empty()) text += "\n" + about + "\n";
  if (change.picture)
    text += fmt::format("\n![Before and after]({})\n", picture_name(*change.picture));
  const std::vector<AtomLine> lines = markdown.lines_of(change);
  if (!lines.empty()) text += '\n';
  for (size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
    text += fmt::format("- {}\n", lines[i].text);
    for (const std::string& var : lines[i].vars) text += fmt::format("  - {}\n", var);
  }
  if (lines.size() > most_lines)
    text += fmt::format("- and {} more, which `--format json` lists\n", lines.size() - most_lines);
  return text;
}

std::string section_of(const std::vector<NotCompared>& all) {
  constexpr size_t most = 100;
  std::string text = "\n## Not compared\n\n";
  for (size_t i = 0; i < std::min(all.size(), most); ++i)
    text += fmt::format("- {}: {}\n", code(all[i].file), plain(all[i].reason));
  if (all.size() > most)
    text += fmt::format("- and {} more, which `--format json` lists\n", all.size() - most);
  return text;
}

std::string item_of(const MapChange& change) {
  const bool has_status = change.kind == MapChange::Kind::finding;
  return fmt::format("- {}{}\n", has_status ? fmt::format("**{}** ", change.status) : "",
                     markdown.item_of(change));
}

}  // namespace

std::string picture_name(size_t index) { return fmt::format("change-{:03}.png", index + 1); }

std::string write_markdown(const Diff& diff) {
  constexpr size_t most_bytes = 900'000;  // GitHub refuses a job summary of over 1 MiB
  std::string text = "# Map changes\n";
  if (diff.changes.empty() && diff.not_compared.empty()) return text + "\nNo map has changed.\n";
  if (!diff.not_compared.empty()) text += section_of(diff.not_compared);
  const MapChange* last = nullptr;
  for (const MapChange& change : diff.changes) {
    const bool is_new_map = last == nullptr || last->map != change.map;
    std::string more = is_new_map ? fmt::format("\n## {}\n", code(change.map)) : "";
    const std::string_view list = list_title_of(change);
    if (!list.empty() && (is_new_map || last->kind != change.kind))
      more += fmt::format("\n### {}\n\n", list);
    more += list.empty() ? section_of(change) : item_of(change);
    if (text.size() + more.size() > most_bytes) {
      return text + fmt::format("\nThere are {} more changes, which `--format json` lists.\n",
                                diff.changes.data() + diff.changes.size() - &change);
    }
    text += more;
    last = &change;
  }
  return text;
}

}  // namespace mapgraft
