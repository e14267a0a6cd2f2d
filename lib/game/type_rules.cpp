#include "game/type_rules.hpp"

#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/families.hpp"
#include "game/user_rules.hpp"

namespace mapgraft {
namespace {

// Where two rules set the same trait, the later one wins.
void apply(const Traits& rule, TypeFacts& facts) {
  if (rule.turning.is_set() || rule.dir.is_set()) facts.has_turning_rule = true;
  if (rule.size.is_set()) facts.anchor = Pair{1, 1};
  for_each_trait(
      [](std::string_view, auto& own, const auto& given) {
        if (given.is_set()) own = given;
      },
      facts, rule);
}

void apply(const TypeEntry& entry, TypeFacts& facts) {
  const auto take = [](auto& fact, const auto& field) {
    if (field.is_set()) fact = *field;
  };
  take(facts.dir, entry.dir);
  take(facts.offset, entry.offset);
  take(facts.sprite, entry.sprite);
  take(facts.is_wide_and_fixed, entry.is_wide_and_fixed);
  take(facts.is_named_and_fixed, entry.is_named_and_fixed);
  take(facts.bounds, entry.bounds);
  take(facts.code_dir_vars, entry.dir_vars);
  take(facts.code_still_vars, entry.still_vars);
  take(facts.code_vague_vars, entry.vague_vars);
  take(facts.base_turfs, entry.base_turfs);
  if (entry.vars.is_set()) facts.defaults = &*entry.vars;
  if (entry.bounds.is_set() || entry.size.is_set()) {
    facts.size = *entry.size == Pair{1, 1} ? Trait<Pair>() : entry.size;
    facts.anchor = Pair{1, 1};
  }
}

bool is_full_window(std::string_view path, const TypeFacts& facts) {
  if ((facts.dir & 3) != 0 && (facts.dir & 12) != 0) return true;
  if (facts.is_full.is_from_user()) return facts.is_full;
  const std::optional<std::string_view> var = facts.default_of(full_window_var);
  return var ? var != "0" && var != "null" : is_named_as_full_window(path);
}

// Looks a type up under its own path, and then under its old one. Gives "" if it has no partner.
template <class Find>
std::string partner_of(std::string_view path, Find find) {
  std::string partner = find(path);
  const std::string old = partner.empty() ? path_before_move(path) : "";
  return old.empty() ? partner : path_after_move(find(old));
}

// A user's pair covers subtypes too.
std::string partner_in(const UserRules::Pairs& pairs, std::string_view path) {
  if (pairs.empty()) return "";
  return partner_of(path, [&](std::string_view whole) {
    for (std::string_view type = whole; !type.empty(); type = type.substr(0, type.rfind('/'))) {
      const auto found = pairs.find(type);
      if (found != pairs.end()) return found->second + std::string(whole.substr(type.size()));
    }
    return std::string();
  });
}

}  // namespace

TypeRules::TypeRules(Fields& fields, Warnings& warnings)
    : user_(std::make_shared<UserRules>(fields, warnings)) {}

TypeRules TypeRules::with(std::shared_ptr<const TypesFile> code) const {
  TypeRules rules = *this;
  rules.code_ = std::move(code);
  return rules;
}

const Family* TypeRules::family() const {
  if (user_ && user_->family != nullptr) return user_->family;
  return code_ ? code_->family : nullptr;
}

// The three layers, for exactly this type.
void TypeRules::apply_all(std::string_view type, const TypeEntry* entry, TypeFacts& facts) const {
  const std::string old = path_before_move(type);
  const Trait<int> inherited_dir = facts.dir;
  for_each_row(old.empty() ? type : old, family(), [&](const Traits& row) { apply(row, facts); });
  if (code_) facts.dir = inherited_dir;  // the codebase knows better
  if (entry != nullptr) apply(*entry, facts);
  if (!user_ || user_->types.empty()) return;
  for (const std::string_view name : {std::string_view(old), type}) {
    const auto found = user_->types.find(name);
    if (found == user_->types.end()) continue;
    apply(found->second, facts);
    if (found->second.turning == Turning::path) facts.has_siblings = true;
  }
}

TypeFacts TypeRules::facts(std::string_view path, Memo* memo) const {
  constexpr size_t usual_depth = 12;
  constexpr size_t longest_kept = 128;
  constexpr size_t most_kept = 20'000;
  TypeFacts facts;
  facts.is_from_code = code_ != nullptr;
  std::vector<std::pair<std::string_view, const TypeEntry*>> ancestors;
  ancestors.reserve(usual_depth);
  // A types file that was edited by hand may have parents that form a loop.
  size_t jumps = 0;
  for (std::string_view type = path; !type.empty();) {
    if (memo != nullptr && !ancestors.empty() && type.size() <= longest_kept) {
      if (const auto known = memo->find(type); known != memo->end()) {
        facts = known->second;
        break;
      }
    }
    const TypeEntry* entry = code_ ? code_->find(type) : nullptr;
    ancestors.emplace_back(type, entry);
    const bool has_parent =
        entry != nullptr && !entry->parent->empty() && ++jumps < limits::nesting;
    const size_t slash = type.rfind('/');
    type = has_parent ? *entry->parent : type.substr(0, slash == nowhere ? 0 : slash);
  }

  for (size_t i = ancestors.size(); i-- > 0;) {
    const auto [type, entry] = ancestors[i];
    apply_all(type, entry, facts);
    if (i == 0 && entry != nullptr && !facts.has_siblings.is_set())
      facts.has_siblings = entry->has_siblings;
    if (i > 0 && memo != nullptr && type.size() <= longest_kept && memo->size() < most_kept) {
      memo->emplace(type, facts);
    }
  }
  if (facts.turning == Turning::window || facts.turning == Turning::window_path) {
    const Turning as_pane = facts.turning == Turning::window ? Turning::dir : Turning::path;
    facts.turning = is_full_window(path, facts) ? Turning::window : as_pane;
    facts.has_turning_rule = facts.turning != Turning::dir;
  }
  return facts;
}

std::string TypeRules::twin_of(std::string_view path) const {
  std::string twin = user_ ? partner_in(user_->mirror_pairs, path) : "";
  if (twin.empty() && !code_) twin = partner_of(path, built_in_mirror);
  if (twin.empty() && code_ && code_->find(path) != nullptr) twin = *code_->find(path)->twin;
  return twin;
}

std::string TypeRules::turn_partner_of(std::string_view path) const {
  std::string partner = user_ ? partner_in(user_->turn_pairs, path) : "";
  return partner.empty() ? partner_of(path, built_in_quarter_turn) : partner;
}

}  // namespace mapgraft
