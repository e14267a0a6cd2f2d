// The `mapgraft run` command that gives a roll.
#include "roll/run/log_line.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_word(c) || std::string_view("@%+=:,./-").find(c) != nowhere;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return "'" + joined(split(text, '\''), "'\\''") + "'";
}

std::vector<std::string> run_words_for(const Request& request, std::string_view seed,
                                       const Values& values, const std::vector<Pick>& picks) {
  std::vector<std::string> words = {
      "mapgraft", "run",
      request.map_path.starts_with('-') ? "./" + request.map_path : request.map_path};
  const auto add = [&](std::string_view flag, std::string_view value) {
    if (value.empty()) return;
    words.push_back(fmt::format("--{}", flag));
    if (value.starts_with('-')) {
      words.back() += fmt::format("={}", value);
    } else {
      words.emplace_back(value);
    }
  };
  const auto first_flag = static_cast<ptrdiff_t>(words.size());
  for (const RecordedOption& option : recorded_options()) {
    const std::string text = option.get(request.options);
    if (option.kind == RecordedOption::Kind::on_off) {
      if (!text.empty())
        words.insert(words.begin() + first_flag,
                     fmt::format("--{}{}", text == "on" ? "" : "no-", option.name));
    } else if (option.name != "dme" ||
               request.has_read_code) {  // as it has if it turns or has modules
      add(option.name, text);
    }
  }
  for (const auto& [name, value] : request.options.defines) {
    if (request.has_read_code) add("define", fmt::format("{}={}", name, value));
  }
  add("root", request.options.root);
  add("seed", seed);
  for (const auto& [name, value] : values) {
    const std::string text = text_of(value);
    add(parse_value(text) == value ? "set" : "set-text", fmt::format("{}={}", name, text));
  }
  for (const Pick& pick : picks) add("pick", pick.key() + "=" + pick.choice);
  return words;
}

std::string run_command_for(const Request& request, std::string_view seed, const Values& values,
                            const std::vector<Pick>& picks) {
  return joined(list_of(run_words_for(request, seed, values, picks), shell_word), " ");
}

std::optional<Pick> pick_for(const Choice& choice) {
  if (choice.skipped == "when") return std::nullopt;
  Pick pick{choice.label, choice.site, "none"};
  if (!choice.skipped.empty()) return pick;
  if (choice.variant != nullptr) {
    pick.choice = choice.insertion->pool.pick_text(*choice.variant, choice.turn);
  } else if (!choice.branches.empty()) {
    pick.choice = pick_text(*choice.op, choice.branches);
  } else if (choice.turn) {
    pick.choice = std::to_string(choice.turn->angle());
  } else if (choice.op->info.chance < 100 ||
             (choice.op->info.when && choice.op->info.when->has_dice())) {
    pick.choice = "run";
  } else {
    return std::nullopt;
  }
  return pick;
}

}  // namespace mapgraft
