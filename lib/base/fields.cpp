#include "base/fields.hpp"

#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {

Setting Setting::child(const Json& json) const {
  Setting inner(json, *file_, code_);
  if (inner.name_.empty()) inner.name_ = name_;
  return inner;
}

void Setting::fail(std::string cause, std::string advice) const {
  throw Error(code_, where(), std::move(cause), std::move(advice));
}

void Setting::must_be(std::string_view wanted) const {
  std::string found =
      is(Json::Kind::text) ? "the text " + in_quotes(json_->text) : json_->text.substr(0, 40);
  if (is(Json::Kind::list)) found = "a list of " + count_of(json_->items.size(), "item");
  if (is(Json::Kind::object)) found = "an object";
  const std::string subject =
      name_.empty() ? "this" : (key().empty() ? "an item of " : "") + in_quotes(name_);
  fail(fmt::format("{} must be {}, not {}", subject, wanted, found));
}

const std::string& Setting::text() const {
  if (!is(Json::Kind::text)) must_be("text in quotes");
  if (json_->text.find('\0') != nowhere) must_be("text without a NUL");
  return json_->text;
}

const std::string& Setting::text_or_integer() const {
  if (is(Json::Kind::text)) return text();
  if (!is(Json::Kind::number) || json_->text.find_first_of(".eE") != nowhere) {
    must_be("text or a whole number");
  }
  return json_->text;
}

bool Setting::boolean() const {
  // DM has no other way to write them in a call's options.
  if (code_ == ErrorCode::argument && is(Json::Kind::number) &&
      (json_->text == "0" || json_->text == "1")) {
    return json_->text == "1";
  }
  if (!is(Json::Kind::boolean)) must_be("true or false");
  return json_->text == "true";
}

int Setting::integer(int least, int most) const {
  std::string_view digits = json_->text;
  if (const size_t point = digits.find('.');
      point != nowhere && digits.find_first_not_of('0', point + 1) == nowhere) {
    digits = digits.substr(0, point);
  }
  const std::optional<int64_t> number =
      is(Json::Kind::number) ? parse_integer(digits) : std::nullopt;
  if (!number || *number < least || *number > most) {
    must_be(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<int>(*number);
}

std::vector<int> Setting::integers(size_t count, int least, int most, std::string_view form) const {
  if (!is(Json::Kind::list) || json_->items.size() != count) must_be(form);
  return list_of(json_->items, [&](const Json& item) { return child(item).integer(least, most); });
}

double Setting::decimal() const {
  const std::optional<double> number =
      is(Json::Kind::number) ? parse_decimal(json_->text) : std::nullopt;
  if (!number) must_be("a number");
  return *number;
}

size_t Setting::one_of(const std::vector<std::string_view>& names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    fail(fmt::format("{} is not a known {}", in_quotes(text()), name_), suggest(text(), names));
  }
  return static_cast<size_t>(found - names.begin());
}

std::vector<Setting> Setting::list() const {
  if (!is(Json::Kind::list)) must_be("a list in [ ]");
  return list_of(json_->items, [&](const Json& item) { return child(item); });
}

std::vector<Setting> Setting::one_or_more() const {
  if (!is(Json::Kind::list)) return {*this};
  if (json_->items.empty()) must_be("a list of at least one item");
  return list();
}

std::vector<Setting> Setting::members() const {
  if (!is(Json::Kind::object)) must_be("an object in { }");
  return list_of(json_->items, [&](const Json& member) { return child(member); });
}

std::vector<Setting> Setting::members_of_table() const {
  return is(Json::Kind::list) && json_->items.empty() ? list() : members();
}

std::vector<std::string> Setting::host_paths() const {
  return list_of(one_or_more(), [](const Setting& item) { return path::from_host(item.text()); });
}

Fields::Fields(Setting object) : object_(object) {
  if (!object.is(Json::Kind::object)) object.must_be("an object in { }");
  asked_.reserve(24);
}

std::optional<Setting> Fields::find(std::string_view key) {
  if (!is_among(key, asked_)) asked_.push_back(key);
  const Json* member = object_.json().find(key);
  if (member == nullptr) return std::nullopt;
  return object_.child(*member);
}

std::string_view Fields::misspelling_of(std::string_view key) const {
  // submap_size_y is not a misspelling of submap_size_x, though only one letter differs.
  std::vector<std::string_view> strays;
  for (const Json& member : object_.json().items) {
    const bool sibling = member.key.size() == key.size() &&
                         member.key.starts_with(key.substr(0, key.size() - 1)) &&
                         (member.key.ends_with("_y") || member.key.ends_with("_z"));
    if (!is_among(member.key, asked_) && !sibling) strays.push_back(member.key);
  }
  return nearest(key, strays);
}

Setting Fields::require(std::string_view key) {
  if (const std::optional<Setting> setting = find(key)) return *setting;
  const std::string_view typo = misspelling_of(key);
  object_.fail(fmt::format("the key {} is missing", in_quotes(key)),
               typo.empty()
                   ? ""
                   : fmt::format("{} is here: did you mean {}?", in_quotes(typo), in_quotes(key)));
}

std::string Fields::text_or(std::string_view key, std::string_view otherwise) {
  const std::optional<Setting> setting = find(key);
  return setting ? setting->text() : std::string(otherwise);
}

bool Fields::boolean_or(std::string_view key, bool otherwise) {
  const std::optional<Setting> setting = find(key);
  return setting ? setting->boolean() : otherwise;
}

int Fields::integer_or(std::string_view key, int least, int most, int otherwise) {
  const std::optional<Setting> setting = find(key);
  return setting ? setting->integer(least, most) : otherwise;
}

std::vector<Setting> Fields::list_or_none(std::string_view key) {
  const std::optional<Setting> setting = find(key);
  return setting ? setting->list() : std::vector<Setting>();
}

void Fields::warn_of_unknown_keys(Warnings& warnings) const {
  for (const Json& member : object_.json().items) {
    if (is_among(member.key, asked_) || warnings.full()) continue;
    warnings.add(object_.child(member).where(),
                 fmt::format("the key {} is unknown, and is ignored; {}", in_quotes(member.key),
                             suggest(member.key, asked_)),
                 "key " + in_quotes(member.key));
  }
}

void Fields::refuse_unknown_keys() const {
  for (const Json& member : object_.json().items) {
    if (is_among(member.key, asked_)) continue;
    object_.child(member).fail(fmt::format("the key {} is unknown", in_quotes(member.key)),
                               suggest(member.key, asked_));
  }
}

}  // namespace mapgraft
