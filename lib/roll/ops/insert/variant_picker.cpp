#include "roll/ops/insert/variant_picker.hpp"

#include "base/text.hpp"

namespace mapgraft {
namespace {

// In the units of the budget for searching, which are cells.
constexpr uint64_t cost_of_a_variant = 8;
constexpr uint64_t cost_of_a_redraw = 300;

AvailableVariants& available_variants(const Insertion& insertion, RollState& state) {
  const auto [known, is_new] = state.pools.try_emplace(&insertion, insertion.pool);
  if (is_new)
    state.editor.budgets.searched.charge(insertion.pool.variants().size() * cost_of_a_variant);
  return known->second;
}

}  // namespace

VariantPicker::VariantPicker(const Insertion& insertion, OperationContext& context,
                             const std::vector<Site>& sites)
    : insertion_(insertion),
      context_(context),
      state_(context.state),
      sites_(sites),
      variants_(insertion.pool.variants()),
      available_(available_variants(insertion, context.state)),
      search_(insertion.pool.has_singletons() ? &context.state.search : nullptr),
      demands_(sites.size()) {
  for (size_t i = 0; i < sites.size(); ++i) {
    Demand& demand = demands_[i];
    demand.forced = state_.chooser.forced(context.decision(sites[i].at));
    if (demand.forced == nullptr || demand.forced->is_for_any_site) context.evaluate_when();
    if (demand.forced != nullptr) demand.wanted = insertion.pool.resolve(*demand.forced);
    if (demand.wanted && !insertion.can_repeat && !demand.forced->is_for_any_site) {
      reserved_.insert(demand.wanted->variant->index);
    }
    // The sites before it must not take the last of what a pick wants here.
    if (demand.wanted && !demand.forced->is_for_any_site) count_use(*demand.wanted->variant);
  }
}

// A pick that names no site applies to one site only if its variant cannot come twice.
bool VariantPicker::has_been_met(const Demand& demand) const {
  if (!demand.wanted || !demand.forced->is_for_any_site) return false;
  const Variant& variant = *demand.wanted->variant;
  const TakenSingletons::Holder* holder = state_.singletons.holder_for(variant);
  return available_.is_used(variant) || reserved_.contains(variant.index) ||
         (has_forced_any_ && available_.is_out_of_stock(variant)) ||
         (holder != nullptr && holder->is_forced && holder->op == insertion_.op);
}

Choice VariantPicker::pick(size_t site) {
  const Decision decision = context_.decision(sites_[site].at);
  state_.editor.budgets.searched.charge(available_.count_uses(state_.counted_uses) *
                                        cost_of_a_variant);
  const Demand demand = has_been_met(demands_[site]) ? Demand{} : demands_[site];
  Choice choice{insertion_.op, context_.label, "", &insertion_, decision.site};
  if (demand.forced == nullptr) {
    choice.skipped = context_.reason_to_skip(decision);
  } else if (!demand.wanted && demand.forced->choice != "run") {
    choice.skipped = demand.forced->skipped.empty() ? "pick" : demand.forced->skipped;
  }
  if (!choice.skipped.empty()) return choice;

  choice.variant = demand.wanted ? take_forced(decision, *demand.forced, *demand.wanted->variant)
                                 : draw(decision);
  if (choice.variant == nullptr) {
    if (available_.is_any_out_of_stock()) choice.skipped = "stock";
    return choice;
  }
  if (!demand.wanted || demand.forced->is_for_any_site) count_use(*choice.variant);
  has_forced_any_ = has_forced_any_ || (demand.wanted && demand.forced->is_for_any_site);
  const Turn turn = choose_turn(decision, sites_[site], demand, choice);
  if (insertion_.may_turn) choice.turn = turn;
  apply_effects(*choice.variant, demand.wanted.has_value());
  return choice;
}

const Variant* VariantPicker::take_forced(const Decision& decision, const ForcedChoice& forced,
                                          const Variant& variant) {
  if (available_.is_used(variant)) {
    forced.fail(fmt::format("the variant {} is used already, and submaps_can_repeat is false",
                            in_quotes(variant.name)));
  }
  if (search_ == nullptr) return &variant;
  search_->begin_pick({insertion_, decision, available_, reserved_, &variant});
  if (state_.singletons.holder_for(variant) == nullptr) {
    search_->take_forced(variant);
  } else if (!search_->may_pass_dead_end({&variant})) {
    forced.fail(fmt::format("the variant {} needs the singleton {}, which is taken",
                            in_quotes(variant.name), variant.singleton_id),
                search_->describe_shortage());
  }
  return &variant;
}

// Null if nothing is left, and either some stock is used up, or the search for singletons wants to
// see the rest of the roll anyway.
const Variant* VariantPicker::draw(Decision decision) {
  available_.update(state_.singletons, state_.names_changed, [&](const Variant& variant) {
    return !variant.when || context_.is_true(*variant.when, decision, variant.index + 1);
  });
  if (search_ != nullptr) {
    for (const size_t singleton :
         search_->begin_pick({insertion_, decision, available_, reserved_})) {
      available_.ban_singleton(singleton);
      ++decision.retry;
    }
  }
  const Variant* variant = draw_once(decision);
  while (variant != nullptr && search_ != nullptr && !search_->try_take(*variant)) {
    state_.editor.budgets.searched.charge(cost_of_a_redraw);
    available_.ban(*variant, search_->bans_by_singleton());
    ++decision.retry;
    variant = draw_once(decision);
  }
  if (variant == nullptr && !available_.is_any_out_of_stock()) handle_dead_end();
  if (search_ != nullptr && !search_->keeps_bans()) available_.lift_bans();
  return variant;
}

// Reserved variants take part in the first draw, and are left out only if one of them comes up.
// That way a pick for one site changes as few other sites as possible.
const Variant* VariantPicker::draw_once(Decision decision) {
  for (const Offers* offers : {&available_.preferred(), &available_.last_resorts()}) {
    if (offers->empty()) continue;
    const Variant* drawn = &variants_[context_.draw(decision, Purpose::variant, *offers)];
    if (reserved_.contains(drawn->index)) {
      state_.editor.budgets.searched.charge(reserved_.size() * cost_of_a_variant);
      decision.retry += variants_.size();
      for (const size_t i : reserved_) available_.set_aside(variants_[i], true);
      drawn = offers->empty() ? nullptr
                              : &variants_[context_.draw(decision, Purpose::variant, *offers)];
      for (const size_t i : reserved_) available_.set_aside(variants_[i], false);
    }
    if (drawn != nullptr) return drawn;
  }
  return nullptr;
}

// Throws, unless the search for singletons lets the site stay empty.
void VariantPicker::handle_dead_end() {
  state_.editor.budgets.searched.charge(variants_.size() * cost_of_a_variant);
  std::vector<const Variant*> blocked;
  size_t ruled_out = 0;
  for (const Variant& variant : variants_) {
    if (available_.is_used(variant)) continue;
    if (available_.is_ruled_out(variant)) {
      ++ruled_out;
    } else if (search_ != nullptr && (!reserved_.contains(variant.index) ||
                                      state_.singletons.holder_for(variant) != nullptr)) {
      blocked.push_back(&variant);
    }
  }
  if (search_ != nullptr && search_->may_pass_dead_end(blocked)) return;

  std::string cause =
      fmt::format("the pool has run dry: it has {} for {}", count_of(variants_.size(), "variant"),
                  count_of(sites_.size(), "site"));
  if (!insertion_.can_repeat) cause += ", and submaps_can_repeat is false";
  if (ruled_out != 0) cause += fmt::format("; \"when\" rules out {}", ruled_out);
  if (blocked.empty()) {
    throw Error(ErrorCode::pool, {}, cause,
                insertion_.can_repeat ? "leave one variant with no \"when\""
                                      : "add variants, or let them repeat");
  }
  const std::string shortage = search_->describe_shortage();
  throw Error(ErrorCode::pool, {}, cause + "; too few singletons are left",
              shortage + (shortage.empty() ? "" : "\n  ") +
                  "add a variant with no singleton_id; with weight = 0 it comes only when nothing "
                  "else is left");
}

Turn VariantPicker::choose_turn(const Decision& decision, const Site& site, const Demand& demand,
                                Choice& choice) {
  const Variant& variant = *choice.variant;
  std::optional<Turn> wanted = demand.wanted ? demand.wanted->turn : std::nullopt;
  // A replay with no turn is of a roll that made none.
  if (demand.wanted && !demand.forced->is_pick()) wanted = wanted.value_or(Turn{});
  if (!insertion_.may_turn && wanted.value_or(Turn{}).is_none() && site.turn.is_none()) return {};

  const auto find_obstacle = [&](Turn turn) {
    return state_.editor.find_obstacle(variant, turn.then(site.turn));
  };
  const std::vector<Turn> allowed = insertion_.turns_for(variant);
  if (wanted && !is_among(*wanted, allowed)) {
    demand.forced->fail(
        fmt::format("{} may not be {}turned by {} here", what_turns(choice),
                    wanted->mirror ? "mirrored and " : "", wanted->angle()),
        "see \"rotate\" and \"mirror\", in the operation and under \"variants\"; a turned variant "
        "must still fit the site's box");
  }
  if (!wanted && insertion_.may_turn) {
    auto offers = list_of(allowed, [](Turn turn) { return Offer{turn.number(), 1}; });
    return state_.turns.draw(decision, std::move(offers), choice, find_obstacle);
  }

  const Turn turn = wanted.value_or(Turn{});
  if (wanted) choice.turn_forced_by = demand.forced->source;
  const TurnObstacle* obstacle = find_obstacle(turn);
  if (obstacle == nullptr) return turn;
  if (!site.turn.is_none())
    state_.turns.refuse(choice.site, what_turns(choice), turn.then(site.turn), *obstacle);
  const Error error = refusal_to_turn(what_turns(choice), turn, *obstacle);
  demand.forced->fail(error.cause, error.advice);
}

// What picking a variant changes for later picks.
void VariantPicker::apply_effects(const Variant& variant, bool is_forced) {
  if (!insertion_.can_repeat) available_.use(variant);
  if (variant.singleton) {
    state_.singletons.holders[*variant.singleton] = {insertion_.op, is_forced};
    state_.singletons.in_order.push_back(*variant.singleton);
  }
  for (const std::string& tag : variant.tags) state_.set_name(tag, true);
}

void VariantPicker::count_use(const Variant& variant) {
  if (variant.counter) state_.counted_uses.push_back(*variant.counter);
}

}  // namespace mapgraft
