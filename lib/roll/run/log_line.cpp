#include "roll/run/log_line.hpp"

#include <span>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {
namespace {

constexpr std::string_view line_start = "mapgraft: ";
constexpr size_t hash_digits = 8;

std::string escaped_byte(char byte) {
  return fmt::format("%{:02X}", static_cast<unsigned char>(byte));
}

// Letters of any script stay as they are, and so do digits, `_.+:-` and the characters of `plain`.
std::string escaped(std::string_view text, std::string_view plain = "/") {
  std::string word;
  while (!text.empty()) {
    const std::string_view before = text;
    const char c = text[0];
    if (static_cast<unsigned char>(c) >= 0x80 && take_character(text)) {
      word += before.substr(0, before.size() - text.size());
      continue;
    }
    // A word that starts with "-" would be taken for a flag.
    const bool is_plain = is_word(c) || c == '.' || c == '+' || c == ':' ||
                          plain.find(c) != nowhere || (c == '-' && !word.empty());
    word += is_plain ? std::string(1, c) : escaped_byte(c);
    text.remove_prefix(1);
  }
  return word;
}

std::string unescaped(std::string_view word) {
  std::string text;
  for (size_t at = 0; at < word.size(); ++at) {
    const std::optional<uint64_t> byte =
        word[at] == '%' && at + 2 < word.size() ? parse_hex(word.substr(at + 1, 2)) : std::nullopt;
    text += byte ? static_cast<char>(*byte) : word[at];
    if (byte) at += 2;
  }
  return text;
}

// As a pick, but with "none/REASON" for a skip, and "run/DICE" for an operation with its own dice.
std::string word_for(const Choice& choice) {
  std::string answer = "run";
  if (!choice.skipped.empty()) {
    answer = "none/" + escaped(choice.skipped);
  } else if (choice.variant != nullptr) {
    answer = escaped(choice.insertion->pool.pick_text(*choice.variant, choice.turn), "");
  } else if (!choice.branches.empty()) {
    answer = escaped(pick_text(*choice.op, choice.branches), "");
  } else if (choice.turn) {
    answer = std::to_string(choice.turn->angle());
  } else if (choice.dice_state) {
    answer += "/" + hex_of(*choice.dice_state);
  }
  return fmt::format("{}{}={}", escaped(choice.label, "/#"),
                     choice.site ? "@" + choice.site->text() : "", answer);
}

// Text that looks like a number or a boolean is told from one by escaping its first character.
std::string word_for(const std::string& name, const Value& value) {
  std::string text = text_of(value);
  if (parse_value(text) != value) {
    text = escaped_byte(text[0]) + text.substr(1);
  } else if (std::holds_alternative<std::string>(value)) {
    text = escaped(text);
  }
  return escaped(name) + "=" + text;
}

class LineReader {
 public:
  // The line may have been wrapped on its way, so any blanks part its words.
  explicit LineReader(std::string_view line) {
    parts_.emplace_back();
    while (!(line = trim(line)).empty()) {
      std::string_view word = line.substr(0, line.find_first_of(" \t\n\v\f\r"));
      line.remove_prefix(word.size());
      const bool ends_part = word.ends_with(',');
      if (ends_part) word.remove_suffix(1);
      parts_.back().push_back(word);
      if (ends_part) parts_.emplace_back();
    }
  }

  LoggedRoll read() {
    if (parts_.size() < 2 || parts_[1].size() < 2 || parts_[1][0] != "seed" ||
        !parts_[1][1].ends_with(':')) {
      fail("it does not start with a map and a seed");
    }
    const std::string_view seed = parts_[1][1];
    replay_.seed = unescaped(seed.substr(0, seed.size() - 1));
    for (size_t i = 2; i < parts_[1].size(); ++i) read_choice(parts_[1][i]);
    for (size_t i = 2; i < parts_.size(); ++i) {
      if (!parts_[i].empty()) read_part(parts_[i][0], {parts_[i].data() + 1, parts_[i].size() - 1});
    }
    // The files come last, so a line that has one has all its choices and values.
    if (replay_.files.empty()) fail("it lists no files, so it is cut short");
    return {unescaped(joined(parts_[0], " ")), std::move(replay_)};
  }

 private:
  [[noreturn]] static void fail(std::string_view cause) {
    throw Error(ErrorCode::replay, {}, fmt::format("this log line cannot be read: {}", cause),
                "give one whole line, as the server wrote it");
  }

  static std::pair<std::string_view, std::string_view> sides_of(std::string_view word) {
    const size_t equals = word.find('=');
    if (equals == nowhere) fail(in_quotes(word) + " has no \"=\"");
    return {word.substr(0, equals), word.substr(equals + 1)};
  }

  void read_choice(std::string_view word) {
    const auto [place, answer] = sides_of(word);
    const std::optional<Pick> key = parse_pick_key(place);
    if (!key) fail(in_quotes(word) + " names no site");
    DecisionName name{unescaped(key->op), key->site};
    ForcedChoice forced{ForcedChoice::Source::log_line, unescaped(answer)};
    if (answer == "none" || answer.starts_with("none/")) {
      forced.skipped = answer.size() > 5 ? unescaped(answer.substr(5)) : "pick";
    } else if (answer.starts_with("run/")) {
      forced.choice = "run";
      forced.dice_state = parse_hex(answer.substr(4));
      if (!forced.dice_state) fail(in_quotes(word) + " is cut short or damaged");
    }
    if (!replay_.choices.emplace(std::move(name), std::move(forced)).second)
      fail(in_quotes(place) + " comes twice");
  }

  void read_part(std::string_view name, std::span<const std::string_view> words) {
    const std::string whole = unescaped(joined(words, " "));
    const std::span<const RecordedOption> options = recorded_options();
    const auto option = std::ranges::find(options, name, &RecordedOption::name);
    if (name == "values") {
      for (const std::string_view word : words) {
        const auto [key, text] = sides_of(word);
        const bool is_escaped = contains(text, "%");
        replay_.values[unescaped(key)] = is_escaped ? Value(unescaped(text)) : parse_value(text);
      }
    } else if (name == "files") {
      for (const std::string_view word : words) {
        const auto [file, hash] = sides_of(word);
        if (hash.size() != hash_digits || !parse_hex(hash))
          fail(in_quotes(word) + " is cut short or damaged");
        replay_.files[as_utf8(unescaped(file))] = hash;
      }
    } else if (option != options.end() &&
               (option->words.empty() || option->words.contains(whole))) {
      replay_.options[option->name] = whole;
    } else if (name == "failed") {
      replay_.is_of_a_failure = true;
    } else {
      fail(fmt::format("the part {} is unknown", in_quotes(fmt::format("{} {}", name, whole))));
    }
    if (whole.find('\0') != nowhere) fail("it holds a NUL");
  }

  std::vector<std::vector<std::string_view>> parts_;  // each a list of words
  Replay replay_;
};

}  // namespace

std::string write_log_line(const Request& request, const std::vector<Choice>& choices,
                           const Error* error) {
  const Options& options = request.options;
  std::string line =
      fmt::format("{}{}, seed {}:", line_start, escaped(request.map_path), escaped(request.seed));
  for (const Choice& choice : choices) line.append(" ").append(word_for(choice));
  if (error != nullptr) line += ", failed";
  if (!options.values.empty()) line += ", values";
  for (const auto& [name, value] : options.values) line.append(" ").append(word_for(name, value));
  // The paths come after the others, which stand in reverse order.
  const size_t start = line.size();
  for (const auto& [option, text] : request.recorded(error)) {
    line.insert(option->kind == RecordedOption::Kind::path ? line.size() : start,
                fmt::format(", {} {}", option->name, escaped(text)));
  }
  if (!request.inputs.hashes.empty()) line += ", files";
  for (const auto& [name, hash] : request.inputs.hashes) {
    line += fmt::format(" {}={}", escaped(name), hex_of(hash).substr(0, hash_digits));
  }
  return line;
}

bool is_log_line(std::string_view text) {
  const size_t start = text.find(line_start);
  return start != nowhere && contains(text.substr(start), "seed");
}

LoggedRoll read_log_line(std::string_view text) {
  const size_t start = text.find(line_start);
  if (start == nowhere) {
    throw Error(ErrorCode::replay, {}, "this is not a log line: it has no \"mapgraft: \"");
  }
  std::string_view line = text.substr(start + line_start.size());
  // The warnings that the glue logs after the line are likely to be copied with it.
  if (const size_t warning = line.find("mapgraft: warning: "); warning != nowhere) {
    line = line.substr(0, std::min(line.rfind('\n', warning), warning));
  }
  if (contains(line, line_start)) {
    throw Error(ErrorCode::replay, {}, "this text holds more than one log line",
                "give only the line of the roll that you want");
  }
  return LineReader(line).read();
}

}  // namespace mapgraft
