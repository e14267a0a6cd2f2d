#include "tools/import/imported_operation.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/lists.hpp"
#include "base/rounding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

std::string member_text(const ImportedOperation::Member& member) {
  return json_of(member.first) + ": " + member.second;
}

class ConfigWriter {
 public:
  explicit ConfigWriter(GameRooms& rooms) : rooms_(rooms) {}

  void line(size_t depth, std::string_view text) {
    rooms_.config.append(depth, '\t').append(text).append("\n");
    ++lines_;
  }

  void comment(size_t depth, std::string_view text) {
    line(depth, "// " + printable(as_utf8(text)));
  }

  void write(const ImportedOperations& operations, size_t depth) {
    for (const ImportedOperation& op : operations) {
      if (!op.comment.empty()) comment(depth, op.comment);
      rooms_.origins[lines_ + 1] = op.origin;
      line(depth, "{");
      line(depth + 1, fmt::format(R"("type": "{}", "id": {},)", op.type, json_of(op.id)));
      for (const auto& member : op.keys) line(depth + 1, member_text(member) + ",");
      if (!op.variants.empty()) {
        line(depth + 1, R"("variants": {)");
        for (const auto& member : op.variants) line(depth + 2, member_text(member) + ",");
        line(depth + 1, "},");
      }
      if (!op.inner.empty()) {
        line(depth + 1, op.type == "Choose" ? R"("from": [)" : R"("what": [)");
        write(op.inner, depth + 2);
        line(depth + 1, "],");
      }
      line(depth, "},");
    }
  }

 private:
  GameRooms& rooms_;
  int lines_ = 0;
};

}  // namespace

std::string object_of(const std::vector<ImportedOperation::Member>& members) {
  return "{" + joined(list_of(members, [](const auto& it) { return member_text(it); }), ", ") + "}";
}

std::string json_of_cell(Coord at) { return fmt::format("[{}, {}, {}]", at.x, at.y, at.z); }

std::string UniqueNames::make(std::string_view wanted) {
  std::string stem = as_utf8(wanted);
  std::ranges::replace_if(
      stem, [](char c) { return c >= 0 && !is_word(c) && c != '-' && c != '.'; }, '_');
  if (std::ranges::all_of(stem, is_digit)) stem.insert(0, "_");
  std::string name = stem;
  for (int number = 2; !taken_.insert(name).second; ++number)
    name = fmt::format("{}_{}", stem, number);
  return name;
}

int rounded(double number) { return nearest_whole(std::clamp<double>(number, 0, limits::weight)); }

std::vector<int> whole_weights(const std::vector<double>& weights) {
  double scale = 1;
  const auto is_whole = [&](double it) {
    return it <= 0 || std::abs(it * scale - rounded(it * scale)) < 1e-4;
  };
  const auto can_grow = [&](double it) { return it * scale * 10 <= limits::weight; };
  while (scale < 10'000 && std::ranges::all_of(weights, can_grow) &&
         !std::ranges::all_of(weights, is_whole))
    scale *= 10;
  return list_of(weights, [&](double it) { return it > 0 ? std::max(rounded(it * scale), 1) : 0; });
}

void write_config(const ImportedOperations& operations, const std::vector<std::string>& heading,
                  GameRooms& rooms) {
  ConfigWriter writer(rooms);
  for (const std::string& line : heading) writer.comment(0, line);
  writer.line(0, "[");
  writer.write(operations, 1);
  writer.line(0, "]");
}

}  // namespace mapgraft
