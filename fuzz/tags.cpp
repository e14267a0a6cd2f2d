#include "fuzz.hpp"
#include "tags/tagged_text.hpp"

namespace mapgraft::test {

void fuzz_tags(const std::string& input) {
  const TaggedText tags(input);
  const std::string none(tags.render_none().view());
  require(!tags.ids().empty() || none == input, "a text with no tags is unchanged");
  require(tags.ids().size() != 1 || tags.render(tags.ids()[0]).view() == tags.render_all().view(),
          "marking the only id marks all");
  const std::string twice = input + "\n" + input;
  require(TaggedText(twice).render_none().view() == none + "\n" + none,
          "no tag crosses a line end");
}

const FuzzTarget tags_target("tags", fuzz_tags);

}  // namespace mapgraft::test
