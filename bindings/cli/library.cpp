#include "library.hpp"

#include "io.hpp"

namespace cli {

Failure last_failure() {
  std::string message = mapgraft_last_error();
  // The user wrote flags, not the JSON that they became, so a place in that means nothing.
  const Json error = Json::parse(mapgraft_last_error_json());
  const bool is_in_options = error.is_object() && error.at("code") == "argument";
  if (is_in_options && message.starts_with("options:")) message.erase(0, message.find(' ') + 1);
  return Failure(message, is_in_options ? wrong_call : faulty_input);
}

std::string_view Result::text() const {
  size_t length = 0;
  const char* bytes = mapgraft_result_text(result_.get(), &length);
  return {bytes, length};
}

std::string_view Result::picture(size_t index) const {
  size_t length = 0;
  const char* bytes = mapgraft_result_picture(result_.get(), index, &length);
  return {bytes, length};
}

const Json& Result::report() {
  if (!report_)
    report_ = std::make_unique<Json>(Json::parse(mapgraft_result_report(result_.get())));
  return *report_;
}

void Result::read_report_without(const char* key) {
  const auto is_wanted = [key](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
    return event != Json::parse_event_t::key || parsed.get_ref<const std::string&>() != key;
  };
  report_ = std::make_unique<Json>(Json::parse(mapgraft_result_report(result_.get()), is_wanted));
}

std::vector<std::string> Result::warnings() {
  std::vector<std::string> lines;
  for (const Json& warning : report().at("warnings"))
    lines.push_back("warning: " + warning.get<std::string>());
  return lines;
}

std::vector<std::string> Result::inputs(const std::string& map_path) {
  std::vector<std::string> paths = {map_path, with_extension(map_path, ".jsonc")};
  if (!report().contains("files")) return paths;
  for (const auto& file : report().at("files").items()) {
    paths.push_back(utf8_of(path_of(map_path).parent_path() / path_of(file.key())));
  }
  return paths;
}

}  // namespace cli
