#include "roll/engine/pool.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

// Takes "+90" and "+mirror" off the end of a pick.
std::optional<Turn> take_turn(std::string_view& text) {
  const auto take = [&](std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    if (found) text.remove_suffix(suffix.size());
    return found;
  };
  const bool mirror = take("+mirror");
  for (int quarters = 0; quarters < 4; ++quarters) {
    if (take(fmt::format("+{}", quarters * 90))) return Turn{quarters, mirror};
  }
  return mirror ? std::optional(Turn{0, true}) : std::nullopt;
}

}  // namespace

std::vector<Turn> TurnKeys::turns() const {
  constexpr std::array<std::pair<unsigned, Turn>, 3> all_flips = {
      {{unchanged, {}}, {east_west, {0, true}}, {north_south, {2, true}}}};
  std::vector<Turn> found;
  for (const auto& [bit, flip] : all_flips) {
    for (int quarters = 0; quarters < 4; ++quarters) {
      const bool is_allowed = ((flips == 0 ? unchanged : flips) & bit) != 0 &&
                              ((angles == 0 ? unchanged : angles) >> quarters & 1U) != 0;
      const Turn turn = flip.then({quarters});
      if (is_allowed && !is_among(turn, found)) found.push_back(turn);
    }
  }
  return found;
}

Pool::Pool(std::vector<Variant> variants, std::string marker)
    : variants_(std::move(variants)), marker_(std::move(marker)) {
  for (size_t i = 0; i < variants_.size(); ++i) {
    variants_[i].index = i;
    by_name_[variants_[i].name].push_back(i);
    has_singletons_ = has_singletons_ || variants_[i].singleton;
  }
}

std::vector<std::string_view> Pool::names(bool own_only) const {
  std::vector<std::string_view> names;
  for (const Variant& variant : variants_) {
    if (variant.has_own_name || !own_only) names.push_back(variant.name);
  }
  return names;
}

Variant& Pool::named_by(const Setting& member) {
  const auto found = by_name_.find(member.key());
  if (found == by_name_.end() || !variants_[found->second[0]].has_own_name) {
    const std::string advice = suggest(member.key(), names(true));
    member.fail(fmt::format("no variant is named {}", in_quotes(member.key())),
                advice.empty() || found != by_name_.end()
                    ? "set the name var of its extract marker: numbers shift when a file is edited"
                    : advice);
  }
  if (found->second.size() > 1) {
    member.fail(
        fmt::format("{} variants are named {}", found->second.size(), in_quotes(member.key())),
        "give each its own name");
  }
  return variants_[found->second[0]];
}

const Variant* Pool::find(std::string_view name, const ForcedChoice& forced) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) {
    if (marker_.empty() && forced.is_pick() && path::has_extension(name, ".dmm")) {
      return find(path::stem_of(name), forced);
    }
    // A report holds names, so a number in one is a name that the pool no longer has.
    const int64_t number =
        forced.source == ForcedChoice::Source::report ? 0 : parse_integer(name).value_or(0);
    if (number < 1 || static_cast<uint64_t>(number) > variants_.size()) return nullptr;
    return &variants_[static_cast<size_t>(number - 1)];
  }
  for (const size_t i : found->second) {
    const Variant& variant = variants_[i];
    if (found->second.size() == 1 ||
        (variant.box.corner == forced.from && as_utf8(variant.source->name) == forced.file)) {
      return &variant;
    }
  }
  forced.fail(fmt::format("{} variants are named {}", found->second.size(), in_quotes(name)),
              parse_integer(name) ? "pick one by its number, with a 0 before it"
                                  : "pick one by its number");
}

std::optional<Pool::Wanted> Pool::resolve(const ForcedChoice& forced) const {
  if (forced.is_pick() ? forced.choice == "none" : !forced.skipped.empty()) return std::nullopt;
  if (const Variant* variant = find(forced.choice, forced)) return Wanted{variant, forced.turn};
  if (forced.is_pick() && forced.choice == "run") return std::nullopt;
  std::string_view name = forced.choice;
  if (const std::optional<Turn> turn =
          forced.source == ForcedChoice::Source::report ? std::nullopt : take_turn(name)) {
    if (const Variant* variant = find(name, forced)) return Wanted{variant, turn};
  }
  const bool is_angle = name == "90" || name == "180" || name == "270";
  forced.fail(
      fmt::format("there is no variant {} among the pool's {}", in_quotes(name), variants_.size()),
      is_angle ? fmt::format("to turn a variant, write VARIANT+{}", name)
               : suggest(name, names(false)));
}

std::string Pool::pick_text(const Variant& variant, std::optional<Turn> turn) const {
  const std::string& name = variant.name;
  const bool is_clear =
      by_name_.at(name).size() == 1 && name != "none" && name.find_first_of("+\n") == nowhere;
  std::string text = is_clear ? name : std::to_string(variant.index + 1);
  // If this number is also another variant's name, a leading zero tells the two apart.
  while (!is_clear && by_name_.contains(text)) text.insert(0, "0");
  if (turn) text += fmt::format("+{}{}", turn->angle(), turn->mirror ? "+mirror" : "");
  return text;
}

}  // namespace mapgraft
