#include "support/tests.hpp"
#include "tags/tagged_text.hpp"

namespace mapgraft::test {

TEST_CASE("Tags render by their rules", "[tags]") {
  const std::array<std::string, 3> cases[] = {
      // The text; with 1 marked; with none.
      {"[<x:1>]-[<X:01>]", "[X]-[ ]", "[ ]-[ ]"},
      {"<x:1?yes|no>", "yes", "no"},
      {"<x:1?|no>", "X", "no"},
      {"<x:1?a||b|c||d>", "a|b", "c||d"},
      {"<x:1?>>|>>>", ">", ">"},
      {"<x:1?a>>b", "a>b", " >b"},
      {"<x:1?a\nb>", "<x:1?a\nb>", "<x:1?a\nb>"},
      {"<x:1?<x:1>>>", "<x:1>", " "},
      {"<x:> <y:1> <x:1 > <x:1", "<x:> <y:1> <x:1 > <x:1", "<x:> <y:1> <x:1 > <x:1"},
      {"<x:1?\xFF>\r\n", "\xFF\r\n", " \r\n"}};
  for (const auto& [text, marked, unmarked] : cases) {
    CHECK(TaggedText(text).render("1").view() == marked);
    CHECK(TaggedText(text).render_none().view() == unmarked);
  }
}

TEST_CASE("Ids are text, and are listed once", "[tags]") {
  const std::string text = "<x:/area/a_b-c.d><x:inn?I><x:/area/a_b-c.d>";
  const auto tags = owned(mapgraft_tags_parse(text.data(), text.size()), mapgraft_tags_free);
  CHECK(Answer(mapgraft_tags_ids(tags.get())).text == "/area/a_b-c.d\ninn\n");
  CHECK(Answer(mapgraft_tags_render(tags.get(), "/area/a_b-c.d")).text == "X X");
  CHECK(Answer(mapgraft_tags_render_all(tags.get())).text == "XIX");
}

TEST_CASE("A megabyte of unclosed tags is plain text", "[tags]") {
  std::string text;
  while (text.size() < 1'000'000) text += "<x:1?";
  CHECK(TaggedText(text).render_all().view() == text);
}

}  // namespace mapgraft::test
