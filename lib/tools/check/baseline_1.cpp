// Reads baselines of format 1. The messages here are those that its files hold, and never change.
#include "base/text.hpp"
#include "tools/check/baseline.hpp"

namespace mapgraft {
namespace {

// The cause is `start`, and then what stands for each {}. A * stands for what is left out.
struct OldMessage {
  std::string_view name;
  std::string_view pattern;
  std::string_view start{};
};

// The first that fits counts. An entry that fits none has its cause already.
constexpr OldMessage old_messages[] = {
    {"variants-overlap", "* boxes of the variants {} and {} overlap"},
    {"sites-overlap", "*", "box"},
    {"site-unserved", "only a nested config serves {}, and it does not see the map"},
    {"site-unserved", "no operation serves a {} that has these vars"},
    {"site-unserved", "no operation serves {}"},
    {"site-too-late", "this {} comes after *"},
    {"no-site", "* nothing before it holds {}"},
    {"marker-near-miss", "{} is nearly, *"},
    {"variant-never-picked", "the key {} lists {} * times, and never *"},
    {"config-without-map", "*", "config"},
    {"dialect-moves-box", "this marker's dir, {}, *", "dir"},
    {"modules-off", "the variant {} brings *"},
    {"modules-off", "*", "map"},
    {"submap-alone", "*", "submap"},
    {"max-size", "this submap is {}, *"},
    {"max-submaps", "*", "sites"},
    {"maintenance-only", "* reaches into {}"},
    {"one-per-area", "{} already has *"},
    {"original-variant", "*", "box"},
    {"original-contents", "*", "box"},
    {"unknown-type", "*the type {}, in the * is not declared"},
    {"unknown-type", "*the type {} is not declared"},
    {"unknown-var", "when *: {} has no var {}"},
    {"unknown-var", "in what this writes, {} has no var {}"},
    {"unknown-var", "{} has no var {}"},
    {"missing-sprite", "*the icon of {} is not usable*"},
    {"missing-sprite", "when *: {} has the icon_state {}, which *"},
    {"missing-sprite", "{} has the icon_state {}, which *"},
    {"types-stale", "*", "types"},
    {"unread-code", "*the var {} of {} was not checked, *"},
    {"unread-code", "when *: {} was not checked, *"},
    {"unread-code", "{} was not checked, *"},
    {"unread-code", "*", "codebase"},
    {"matches-nothing", "this operation *", "targets"},
    {"matches-nothing", "the pattern {} fits no map", "pattern"},
    {"matches-nothing", "this waiver * has no {} warning*", "waiver"},
    {"matches-nothing", "no roll of * has any {}"},
    {"unknown-name", "this \"when\" reads {}, *"},
    {"unknown-name", "the value {} is set, *", "value"},
    {"run-warning", "turning {}", "turning"},
    {"run-warning", "{} *; give it a rule in mapgraft.jsonc", "turning"},
    {"run-warning", "*; the built-in rules are used instead", "rules"},
    {"run-warning", "{} differs in letter case *", "case"},
    {"run-warning", "this module has no *", "connector"},
    {"run-warning", "this module has *", "connectors"},
    {"run-warning", "this operation does nothing*", "roots"},
    {"run-warning", "the weight {} is not a whole *", "weight"},
    {"run-warning", "\"nested\" does nothing*", "nested"},
    {"run-warning", "the warning {} is unknown*", "warning"},
    {"run-warning", "{} is listed more than once*", "repeated"},
    {"run-warning", "the result has *", "tiles"},
    {"run-warning", "the key {} is defined twice*", "twice"},
    {"run-warning", "the key {} is unknown*", "key"},
    {"run-warning", "the tile {} has *", "tile"},
    {"run-warning", "this *link*, so it is left out", "link"},
    {"run-warning", "{} is not in the map's folder*", "elsewhere"},
    {"run-warning", "this config is never read*", "misnamed"},
    {"run-warning", "the module {} hangs over *", "overhang"},
    {"run-warning", "warnings after *", "flood"},
    {"run-warning", "*", "rules"},
};

std::optional<std::string> cause_by(const OldMessage& old, std::string_view text) {
  std::string cause(old.start);
  for (std::string_view pattern = old.pattern; !pattern.empty();) {
    const bool is_kept = pattern.starts_with("{}");
    const size_t gap = is_kept ? 2 : pattern.starts_with('*') ? 1 : 0;
    const std::string_view words = pattern.substr(gap, pattern.find_first_of("{*", gap) - gap);
    pattern.remove_prefix(gap + words.size());
    const size_t at = pattern.empty() ? text.rfind(words) : text.find(words);
    if (at == nowhere || (gap == 0 && at != 0)) return std::nullopt;
    if (is_kept) cause.append(cause.empty() ? "" : " ").append(text.substr(0, at));
    text.remove_prefix(at + words.size());
  }
  return text.empty() ? std::optional(cause) : std::nullopt;
}

}  // namespace

std::string cause_in_format_1(std::string_view name, std::string_view text) {
  for (const OldMessage& old : old_messages) {
    if (const auto cause = old.name == name ? cause_by(old, text) : std::nullopt) return *cause;
  }
  return std::string(text);
}

}  // namespace mapgraft
