// A tile file: what happens on the tiles of one code. And the vocabulary that it may use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/expr/expression.hpp"
#include "base/fields.hpp"

namespace mapgraft {

constexpr std::string_view stat_target = "profil";
constexpr std::string_view event_target = "event";

// What a game declares. A list that is absent allows any word.
struct Vocabulary {
  Vocabulary() = default;
  explicit Vocabulary(const Setting& object);

  using Words = std::optional<std::vector<std::string>>;
  Words events;
  Words subject_types;
  Words targets;
  Words stats;
};

// With no path, a vocabulary that allows everything.
Vocabulary read_vocabulary(const Files& files, const std::string& path);

// Refuses a word that a declared list lacks. `kind` is such as "event".
void require_declared(const Vocabulary::Words& words, std::string_view word, std::string_view kind,
                      const Location& where);

struct Action {
  std::string subject_type;  // "" for any
  std::optional<Expression> test;
  std::string target;
  std::string element;
  std::string result;                // as it was written
  std::optional<Expression> amount;  // the same, if it is an expression
  Location where;
};

struct TileEvent {
  std::string type;
  std::vector<Action> actions;
};

struct TileFile {
  TileFile(const Setting& object, const Vocabulary& vocabulary, Warnings& warnings);

  std::string code;
  std::vector<TileEvent> events;
};

}  // namespace mapgraft
