#include "base/json_writer.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {

void JsonWriter::separate() {
  if (needs_comma_) out_ += ',';
  needs_comma_ = true;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  out_ += bracket;
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  out_ += json;
  return *this;
}

JsonWriter& JsonWriter::integer(int64_t number) { return raw(fmt::format_int(number).c_str()); }

JsonWriter& JsonWriter::value(double number) {
  // A reader would take -0 for the integer 0.
  return raw(number == 0 ? "0" : fmt::format("{}", number));
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  out_ += '"';
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool special = byte < ' ' || byte == '"' || byte == '\\' || byte == '<';
    if (!special && byte < 0x80) {
      ++at;
      continue;
    }
    if (std::string_view rest = text.substr(at); !special && take_character(rest)) {
      at = text.size() - rest.size();
      continue;
    }
    out_ += text.substr(copied, at - copied);
    if (byte == '"' || byte == '\\' || byte == '\n') {
      out_ += {'\\', byte == '\n' ? 'n' : text[at]};
    } else {
      out_ += fmt::format("\\u{:04x}", unsigned{byte});
    }
    copied = ++at;
  }
  out_ += text.substr(copied);
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::value(const Json& json) {
  if (json.is(Json::Kind::text)) return value(json.text);
  if (json.is(Json::Kind::null)) return null();
  if (json.is(Json::Kind::list)) {
    begin_list();
    for (const Json& item : json.items) value(item);
    return end_list();
  }
  if (json.is(Json::Kind::object)) {
    begin_object();
    for (const Json& member : json.items) field(member.key, member);
    return end_object();
  }
  return raw(json.text);
}

JsonWriter& JsonWriter::value(const Error& error) {
  begin_object()
      .field("code", name_of(error.code))
      .field("message", error.text())
      .field("cause", error.cause);
  error.where.file.empty() ? key("file").null() : field("file", error.where.file);
  error.where.line == 0 ? key("line").null() : field("line", error.where.line);
  error.where.column == 0 ? key("column").null() : field("column", error.where.column);
  error.op.empty() ? key("op").null() : field("op", error.op);
  return end_object();
}

JsonWriter& JsonWriter::value(const Warnings& warnings) {
  begin_list();
  for (const Warnings::Warning& warning : warnings.all()) value(warning.text());
  return end_list();
}

}  // namespace mapgraft
