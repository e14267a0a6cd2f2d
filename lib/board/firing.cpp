#include "board/firing.hpp"

#include "base/text.hpp"

namespace mapgraft {

void Firing::fire(const std::string& event) {
  for (const TileEvent& handler : tile_.events) {
    if (handler.type != event) continue;
    for (const Action& action : handler.actions) {
      require_within(++actions_, limits::event_actions, "actions in one chain of events",
                     action.where);
      if (!action.subject_type.empty() && action.subject_type != subject_) continue;
      if (!action.test || is_true(evaluate(*action.test))) perform(event, action);
    }
  }
}

Value Firing::evaluate(const Expression& expression) {
  work_.charge(expression.cost());
  return expression.evaluate(stats_, dice_, &throws_);
}

void Firing::perform(const std::string& event, const Action& action) {
  const Value result = action.amount ? evaluate(*action.amount) : Value(action.result);
  effects_.push_back({event, &action, result});
  if (action.target == event_target) {
    require_within(++depth_, limits::nesting, "events in one chain", action.where);
    fire(action.result);
    --depth_;
  } else if (action.target == stat_target) {
    const auto* amount = std::get_if<int64_t>(&result);
    auto* stat =
        std::get_if<int64_t>(&stats_.try_emplace(action.element, int64_t{0}).first->second);
    if (amount == nullptr || stat == nullptr) {
      throw Error(ErrorCode::config, action.where,
                  fmt::format("cannot add {} to the stat {}: both must be numbers",
                              in_quotes(action.result), in_quotes(action.element)),
                  "give the subject each stat that the result reads");
    }
    if (__builtin_add_overflow(*stat, *amount, stat)) {
      throw Error(ErrorCode::config, action.where,
                  "overflow in the stat " + in_quotes(action.element));
    }
  }
}

std::string Firing::text() const {
  std::string text;
  for (const Throw& thrown : throws_) {
    text += fmt::format("rolled {}D{}: {}\n", thrown.count, thrown.sides, thrown.total);
  }
  for (const Effect& effect : effects_) {
    const Action& action = *effect.action;
    text += fmt::format("{}: {} {}{}\n", effect.event, action.target,
                        action.element.empty() ? "" : action.element + " ", text_of(effect.result));
  }
  if (effects_.empty()) text += "nothing happens\n";
  for (const auto& [name, value] : stats_) text += fmt::format("{} = {}\n", name, text_of(value));
  return text;
}

void Firing::describe(JsonWriter& json) const {
  json.key("rolls").begin_list();
  for (const Throw& thrown : throws_) {
    json.begin_object()
        .field("dice", fmt::format("{}D{}", thrown.count, thrown.sides))
        .field("total", thrown.total)
        .end_object();
  }
  json.end_list().key("effects").begin_list();
  for (const Effect& effect : effects_) {
    json.begin_object()
        .field("event", effect.event)
        .field("targetElement", effect.action->target)
        .key("elementType");
    effect.action->element.empty() ? json.null() : json.value(effect.action->element);
    write_value(json.key("result"), effect.result);
    json.end_object();
  }
  write_values(json.end_list().key("stats"), stats_);
}

}  // namespace mapgraft
