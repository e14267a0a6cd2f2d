#include "game/type_rules.hpp"

#include <algorithm>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/built_in_rules.hpp"
#include "game/type_path.hpp"
#include "game/user_rules.hpp"

namespace mapgraft {
namespace {

void apply(const TypeRule& rule, TypeFacts& facts) {
  facts.role = rule.role.value_or(facts.role);
  facts.turning = rule.turning.value_or(facts.turning);
  if (rule.turning || rule.dir) facts.has_turning_rule = true;
  if (rule.is_handed) facts.is_handed = rule.is_handed;
  facts.dir = rule.dir.value_or(facts.dir);
  if (rule.size) {
    facts.size = rule.size;
    facts.anchor = {1, 1};
  }
  facts.anchor = rule.anchor.value_or(facts.anchor);
  facts.states = rule.states.value_or(facts.states);
  facts.dir_vars = rule.dir_vars.value_or(facts.dir_vars);
  facts.side_vars = rule.side_vars.value_or(facts.side_vars);
  facts.still_vars = rule.still_vars.value_or(facts.still_vars);
  facts.unturnable_var = rule.unturnable_var.value_or(facts.unturnable_var);
  facts.hand_var = rule.hand_var.value_or(facts.hand_var);
  facts.twin_faces_back = rule.twin_faces_back.value_or(facts.twin_faces_back);
  facts.is_exact = rule.is_exact.value_or(facts.is_exact);
}

void apply(const TypeEntry& entry, TypeFacts& facts) {
  facts.dir = entry.dir.value_or(facts.dir);
  facts.offset = entry.offset.value_or(facts.offset);
  facts.sprite = entry.sprite.value_or(facts.sprite);
  facts.is_wide_and_fixed = entry.is_wide_and_fixed.value_or(facts.is_wide_and_fixed);
  facts.is_named_and_fixed = entry.is_named_and_fixed.value_or(facts.is_named_and_fixed);
  facts.bounds = entry.bounds.value_or(facts.bounds);
  if (entry.vars) facts.defaults = &*entry.vars;
  if (entry.dir_vars) facts.code_dir_vars = *entry.dir_vars;
  if (entry.still_vars) facts.code_still_vars = *entry.still_vars;
  if (entry.vague_vars) facts.code_vague_vars = *entry.vague_vars;
  if (entry.base_turfs) facts.base_turfs = *entry.base_turfs;
  if (entry.bounds || entry.size) {
    facts.size = entry.size == Pair{1, 1} ? std::nullopt : entry.size;
    facts.anchor = {1, 1};
  }
}

// Aurora has moved its machinery under /obj/structure. Gives such a type's old path, or else "".
std::string path_before_move(std::string_view path) {
  constexpr std::string_view moved = "/obj/structure/machinery";
  return is_a(path, moved) ? "/obj/machinery" + std::string(path.substr(moved.size())) : "";
}

// Looks a type up under its own path, and then under its old one. Gives "" if it has no partner.
template <class Find>
std::string partner_of(std::string_view path, Find find) {
  std::string partner = find(path);
  const std::string old = partner.empty() ? path_before_move(path) : "";
  if (!old.empty()) partner = find(old);
  const bool moves_too = !old.empty() && is_a(partner, "/obj/machinery");
  return moves_too ? "/obj/structure" + partner.substr(std::string_view("/obj").size()) : partner;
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

// The three layers, for exactly this type.
void TypeRules::apply_all(std::string_view type, const TypeEntry* entry, TypeFacts& facts) const {
  const std::string old = path_before_move(type);
  if (const TypeRule* rule = built_in_rule(old.empty() ? type : old)) {
    const int inherited_dir = facts.dir;
    apply(*rule, facts);
    if (code_) facts.dir = inherited_dir;  // the codebase knows better
  }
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
  TypeFacts facts{.is_from_code = code_ != nullptr};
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
    const bool has_parent = entry != nullptr && !entry->parent.empty() && ++jumps < limits::nesting;
    const size_t slash = type.rfind('/');
    type = has_parent ? entry->parent : type.substr(0, slash == nowhere ? 0 : slash);
  }

  for (size_t i = ancestors.size(); i-- > 0;) {
    const auto [type, entry] = ancestors[i];
    apply_all(type, entry, facts);
    if (i == 0 && entry != nullptr && !facts.has_siblings) facts.has_siblings = entry->has_siblings;
    if (i > 0 && memo != nullptr && type.size() <= longest_kept && memo->size() < most_kept) {
      memo->emplace(type, facts);
    }
  }
  if (facts.turning == Turning::full_window && !is_full_window(path, facts)) {
    facts.turning = is_a(path, "/obj/window") ? Turning::path : Turning::dir;
    facts.has_turning_rule = facts.turning == Turning::path;
  }
  return facts;
}

std::string TypeRules::twin_of(std::string_view path) const {
  std::string twin = user_ ? partner_in(user_->mirror_pairs, path) : "";
  if (twin.empty() && !code_) twin = partner_of(path, built_in_mirror);
  if (twin.empty() && code_ && code_->find(path) != nullptr) twin = code_->find(path)->twin;
  return twin;
}

std::string TypeRules::turn_partner_of(std::string_view path) const {
  std::string partner = user_ ? partner_in(user_->turn_pairs, path) : "";
  return partner.empty() ? partner_of(path, built_in_quarter_turn) : partner;
}

}  // namespace mapgraft
