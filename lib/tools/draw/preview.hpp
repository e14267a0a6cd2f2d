// The calls that draw a map or a level. They load and roll it, and hand it to the page or to a
// painter.
#pragma once

#include <string>

#include "base/files.hpp"
#include "base/output.hpp"
#include "tools/draw/view.hpp"

namespace mapgraft {

struct PreviewOptions {
  enum class Format { html, svg, png };

  explicit PreviewOptions(Fields& fields);

  Options run;

  View view;
  Format format = Format::html;
  bool shows_findings = true;  // false spares the check
};

Output preview(const Files& files, const std::string& path, PreviewOptions options);

}  // namespace mapgraft
