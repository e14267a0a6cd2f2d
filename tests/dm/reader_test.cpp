#include "support/game.hpp"

namespace mapgraft::test {
namespace {

// The value of an expression, after these lines.
std::string folded(const std::string& expression, const std::string& before = "") {
  const Game game(before + "\n/obj/a/var/v = " + expression + "\n/obj/after\n");
  return game.has("/obj/after") && game.warnings() == "[]" ? game.value("/obj/a", "v")
                                                           : game.error() + game.warnings();
}

}  // namespace

TEST_CASE("Indentation, braces and semicolons declare the same types", "[dm]") {
  const std::string wanted =
      Game("/obj/a/name = \"a\"\n/obj/a/var/n = 1\n/obj/a/var/list/l\n/obj/a/b/n = 2\n/obj/c\n")
          .table(R"({"vars": ["name", "n", "l"]})")
          .text;
  CHECK_THAT(wanted,
             has("\n/obj/a/b\t/obj/a\t\"a\"\t2\tnull\n") && has("\n/obj/c\t/obj\tnull\t\t\n"));
  for (const char* code :
       {"obj\n\ta\n\t\tname = \"a\"\n\t\tvar\n\t\t\tn = 1\n\t\t\tlist\n\t\t\t\tl\n\t\tb\n\t\t\tn = "
        "2\n\tc",
        "obj\n  a\n    name = \"a\"\n    var/n = 1, l[3]\n\n    // b\n    b/n = 2\n  c/",
        "/obj { a { name = \"a\"; var/n = 1; var/l; b { n = 2 } }; c }",
        "/obj/a\n{\n\tname = \"a\"\n\tvar { n = 1; tmp/l as anything }\n}\n/obj/a/b{n = 2;}/obj/c",
        "/obj/a/b\n\tn = 7\n\tn = 2\n/obj/c\n/obj/a\n\tvar n = 1\n\tvar/static/list/obj/l\n\tname "
        "= \\\n\"a\""}) {
    const Game game(code);
    CHECK(game.table(R"({"vars": ["name", "n", "l"]})").text == wanted);
    CHECK(game.warnings() == "[]");
  }
}

TEST_CASE("Built-in types have their parents and their defaults", "[dm]") {
  const Game game(
      "/thing\n/datum/odd/parent_type = /obj\n/datum/odd/child\n/atom/layer = 7\nvar/global = 1");
  CHECK(game.parent("/obj") + game.parent("/turf") + game.parent("/thing") ==
        "/atom/movable/atom/datum");
  CHECK(game.parent("/datum").empty());
  CHECK(game.value("/datum/odd/child", "layer") + game.value("/atom/movable", "layer") == "37");
  CHECK(game.value("/mob", "bound_width") + game.value("/area", "bound_width") == "32");
  CHECK(game.value("/datum/odd/child", "type") == "/datum/odd/child");
  CHECK(game.value("/obj", "NORTH").empty());
  CHECK_THAT(game.value("/datum/od", "dir"),
             has("is not declared") && has("did you mean /datum/odd?"));
  CHECK_THAT(Game("/a/parent_type = /b\n/b/parent_type = /a\n/c/parent_type = /gone").warnings(),
             has("/b, /a, descends from it") && has("/c, /gone, is not declared"));
}

TEST_CASE("Nothing in a proc is a declaration, but its directives count", "[dm]") {
  const Game game(R"dm(/obj/a
	proc/first(x = "a)", y as num) as /list
		var/inside = list(
/obj/listed,
)
		world << "[x ? "}" : "["("]"]" + {"
/obj/quoted
"} + @"\" + @(END)
/obj/raw END + 'a"b'
// /obj/commented
	/* /* nested */
/obj/commented */
#define FROM_A_PROC 5
#ifdef NEVER
		call(a,
#else
		call(b,
#endif
			c) // it goes on \
/obj/continued
	var/v = FROM_A_PROC
	verb
		second()
			set name = "no"
	New() ..()
	Del()
	{
/obj/braced
	}
	operator[]=(a, b)
		return
	var/w = 6
/obj/b { New() { name = "no" }; name = "yes" }
/proc/global_one(); /obj/c
)dm");
  CHECK(game.warnings() == "[]");
  CHECK(game.value("/obj/a", "v") + game.value("/obj/a", "w") + game.value("/obj/a", "name") ==
        "56null");
  CHECK(game.value("/obj/a", "inside").empty());
  CHECK(game.value("/obj/b", "name") == "\"yes\"");
  CHECK(game.has("/obj/c"));
  for (const char* type :
       {"/obj/listed", "/obj/quoted", "/obj/raw", "/obj/commented", "/obj/continued", "/obj/braced",
        "/obj/a/second", "/obj/a/New", "/proc"}) {
    CHECK_FALSE(game.has(type));
  }
}

TEST_CASE("Constants fold as in BYOND, and the rest is unknown", "[dm]") {
  const std::array<std::string, 2> cases[] = {
      {"1 + 2 * 3 - 4 / 8", "6.5"},
      {"2 ** 3 % 5", "3"},
      {"-(1 << 3 | 1)", "-9"},
      {"~1", "1.67772e+007"},
      {"1 << 24", "0"},
      {"16777216 + 1 == 16777216", "1"},
      {"0x10 + .5 + 1e2", "116.5"},
      {"-1.#INF", "-1.#INF"},
      {"1 < 2 && 3 ? \"y\" : \"n\"", "\"y\""},
      {"!null || 5", "1"},
      {"NORTH | EAST", "5"},
      {R"("a\"" + @"[\" + {"b"c"})", R"("a\"\[\\b\"c")"},
      {"{\"a\n\tb\"}", R"("a\n\tb")"},
      {"\"a \\\n   b\"", "\"a b\""},
      {"'icons/a.dmi'", "'icons/a.dmi'"},
      {"/obj/a/", "/obj/a"},
      {"rgb(255, 0, 16)", "\"#ff0010\""},
      {"nameof(/obj/a.proc/go)", "\"go\""},
      {"/mob::layer + parent_type::layer", "7"},
      {"list(1,\n/obj/a, k = list(), \"b\" = 2,\n)", R"(list(1,/obj/a,"k" = list(), "b" = 2))"},
      {"1 / 0", "?"},
      {"\"a[1]\"", "?"},
      {"new /obj()", "?"},
      {"rand(1, 2) + 1", "?"},
      {"name", "?"},
      {"/obj/a::v", "?"}};
  for (const auto& [expression, value] : cases) CHECK(folded(expression) == value);
  CHECK(folded("OUTER + INNER", "/obj/var/const/INNER = OUTER * 2\nvar/const/OUTER = 3") == "9");

  std::string doubling = "var/const/c0 = \"ab\"\n";
  for (int i = 1; i < 60; ++i) doubling += fmt::format("var/const/c{0} = c{1} + c{1}\n", i, i - 1);
  CHECK(folded("c2", doubling) == "\"abababab\"");
  CHECK(folded("c59", doubling) == "?");
  CHECK(folded("c50", replaced(replaced(doubling, "+", "|"), "\"ab\"", "4")) == "4");
  CHECK(folded(std::string(100'000, '(') + "1" + std::string(100'000, ')')) == "?");
}

TEST_CASE("Macros expand, and conditions choose", "[dm]") {
  const std::array<std::string, 3> cases[] = {
      {"#define A (B + 1) // one more\n#define B 2", "A * 2", "6"},
      {"#define MAX(a, b) ((a) > (b) ? (a) : (b))", "MAX(MAX(1, 4), 3)", "4"},
      {"#define SECOND(a, b) b", "SECOND(list(1, 2),\n3)", "3"},
      // Square brackets do not shield a comma.
      {"#define THIRD(a, b, c) c", "THIRD([1, 2], 3)", "3"},
      {"#define TEXT(x) #x", "TEXT(a \"b\")", R"("a \"b\"")"},
      {"#define JOIN(a, b) a##b\n#define AB12 7", "JOIN(AB, 12)", "7"},
      {"#define LIST(first, rest...) list(first, ##rest)", "list(LIST(1), LIST(1, 2, 3))",
       "list(list(1),list(1,2,3))"},
      {"#define LIST(...) list(__VA_ARGS__)", "LIST(1, 2)", "list(1,2)"},
      {"#define F(x) 1\nvar/const/F = 2", "F + F (0)", "3"},
      {"#define A 1 + \\\n 2\n#undef B", "A", "3"},
      {"#define NORTH 9\n#undef NORTH", "NORTH", "1"},
      {"#if DM_VERSION < 515\n#define A 1\n#elif defined(SPACEMAN_DMM) && !defined B\n#define A "
       "2\n#else\n#define A 3\n#endif",
       "A", "2"},
      {"#ifndef DM_BUILD\n#if 1\n#error don't\n#else\n#endif\n#else\n#define A 4\n#endif", "A",
       "4"},
      {"#if fexists(\"game.dme\") && !fexists(\"gone\") && !UNSET\n#define A 5\n#endif", "A", "5"}};
  for (const auto& [before, expression, value] : cases) CHECK(folded(expression, before) == value);

  const Game game(
      "#define SIDES(p) ##p/north {\\\n dir = NORTH; \\\n} \\\n##p/east { dir = EAST "
      "}\nSIDES(/obj/a)\n"
      "#define KIND(x) /obj/x/New() { return; }; /obj/x\nKIND(b)\n\tname = \"b\"");
  CHECK(game.value("/obj/a/north", "dir") + game.value("/obj/a/east", "dir") +
            game.value("/obj/b", "name") ==
        "14\"b\"");
  CHECK(Game(Project({{"game.dme", "/obj/dir = A + B"}}), R"({"defines": {"A": 1, "B": "EAST"}})")
            .value("/obj", "dir") == "5");
}

TEST_CASE("An include is sought beside its includer and then the .dme, in any case, once", "[dm]") {
  const Project project(
      {{"game.dme",
        "#include \"code\\A.dm\"\n#include \"code/a.dm\"\n#include \"gone.dmm\"\n/obj/name = NAME"},
       {"code/a.dm",
        "#ifdef NAME\n/obj/twice\n#endif\n#define NAME \"n\"\n#include \"b.dm\"\n#include "
        "\"c.dm\"\n"
        "/obj/var/l = list(\n#include \"item.dm\"\n#include \"item.dm\"\n)"},
       {"code/b.dm", "/obj/near"},
       {"b.dm", "/obj/far"},
       {"c.dm", "/obj/top"},
       {"item.dm", "#pragma multiple\n1,"}});
  const Game game(project);
  CHECK(game.warnings() == "[]");
  CHECK((game.has("/obj/near") && game.has("/obj/top") && !game.has("/obj/far") &&
         !game.has("/obj/twice")));
  CHECK(game.value("/obj", "l") + game.value("/obj", "name") == "list(1,1)\"n\"");
}

TEST_CASE("Code as editors save it gives the same types", "[dm]") {
  const std::string code = "#define A 1 + \\\n 2\n/obj/a\n\tname = \"a\"\n\tdir = A\n";
  const std::string wanted = Game(code).table(R"({"vars": ["name", "dir"]})").text;
  for (const std::string& saved : as_editors_save(code)) {
    const Project project({{"game.dme", "#include \"a.dm\""}, {"a.dm", saved}});
    CHECK(Game(project).table(R"({"vars": ["name", "dir"]})").text == wanted);
  }
  CHECK(Game("/obj/name = \"\xE9\xFF\"").value("/obj", "name") == "\"\xE9\xFF\"");
}

TEST_CASE("A line that cannot be read is a warning with its place, and reading goes on", "[dm]") {
  const std::array<std::string, 2> cases[] = {
      {"/obj/a ! b\n\tname = 1", "a.dm:2:1: this line cannot be read"},
      {"/obj/name = \"open", "a.dm:2:1: this line cannot be read: a string is not closed"},
      {"/obj/name = list(1,", "a.dm:3:1: a bracket before this line is never closed"},
      {"/proc/f()\n\tg(1,", "a.dm:4:1: a bracket before this line is never closed"},
      {"#define F(x) x\nF(1", "the arguments of a macro are never closed"},
      {"/obj/name = 1)", "a.dm:2:1: this line cannot be read"},
      {"}", "a.dm:2:1: this } closes nothing"},
      {"#endif", "a.dm:2:1: the directive"},
      {"#if 1", "an #if has no #endif"},
      {"#error no map", "a.dm:2:1: the code stops here"},
      {"#include \"gone.dm\"", "a.dm:2:1: there is no file"},
      {"<<<<<<< HEAD", "a.dm:2:1: this is a merge-conflict marker"},
      {"/obj\n\tsingular name = 1", "is read as singular/name"}};
  for (const auto& [line, warning] : cases) {
    const Game game(Project({{"game.dme", "#include \"a.dm\"\n/obj/last"},
                             {"a.dm", "/obj/before\n" + line + "\n/obj/after\n"}}));
    CAPTURE(line);
    CHECK_THAT(game.warnings(), has(warning));
    CHECK((game.has("/obj/before") && game.has("/obj/after") && game.has("/obj/last")));
  }
  for (const char* rest :
       {"/* open", "/obj/name = {\"open", "/obj/a {", "version https://git-lfs"}) {
    const Game game(Project({{"game.dme", "#include \"a.dm\"\n/obj/last"}, {"a.dm", rest}}));
    CHECK_THAT(game.warnings(), has("a.dm:1:1: "));
    CHECK(game.has("/obj/last"));
  }
}

TEST_CASE("What feeds itself meets a limit that is named", "[dm]") {
  CHECK_THAT(Game("#define A B\n#define B A\n\n/obj/name = A").error(),
             has("game.dme:4:1: too many macros inside one another"));
  std::string laughs = "#define L0 ;;;;;;;;;;\n";
  for (int i = 1; i < 12; ++i)
    laughs += fmt::format("#define L{0} L{1} L{1} L{1} L{1} L{1} L{1} L{1} L{1}\n", i, i - 1);
  CHECK_THAT(Game(laughs + "L11").error(), has("too many tokens from macros"));
  CHECK_THAT(Game("#define F(x) F(x x)\nF(1)").error(),
             has("too many tokens from one use of a macro"));
  CHECK_THAT(Game("#pragma multiple\n#include \"game.dme\"").error(),
             has("too many files that include one another"));
  std::string path;
  for (int i = 0; i < 100; ++i) path += "/a";
  CHECK_THAT(Game(path).error(), has("too many names in a type's path"));
}

TEST_CASE("A file that is included after a proc is read from its first line", "[dm]") {
  for (const char* before :
       {"/obj/proc/p()\n\tf()\n", "/obj/proc/p() f()\n", "/obj/proc/p()\n",
        "/obj\n\tproc/p()\n\t\tf()\n", "/obj/proc/p()\n\tf()\n#include \"body.dm\"\n"}) {
    for (const char* start : {"", "\n// A comment.\n", "#define A\n"}) {
      CAPTURE(before, start);
      const Game game(Project({{"game.dme", std::string(before) + "#include \"a.dm\"\n/obj/c\n"},
                               {"body.dm", "\t\tname = \"in the proc\"\n"},
                               {"a.dm", std::string(start) + "/obj/a\n\tname = \"a\"\n"}}));
      CHECK(game.value("/obj/a", "name") == "\"a\"");
      CHECK(game.value("/obj/c", "name") == "null");
      CHECK(game.warnings() == "[]");
    }
  }
}

TEST_CASE("No include is read from outside the root", "[dm]") {
  const Project project(
      {{"top/game.dme", "#include \"../secret.dm\""}, {"secret.dm", "/obj/secret"}});
  CHECK(mapgraft_codebase_open(project.files(), "top/game.dme", R"({"root": "top"})") == nullptr);
  CHECK_THAT(mapgraft_last_error(), has("outside the root"));
  CHECK(owned(mapgraft_codebase_open(project.files(), "top", nullptr), mapgraft_codebase_free) !=
        nullptr);
}

TEST_CASE("A line comment inside a block comment hides the rest of its line", "[dm]") {
  const Game game("/*\n// gone */\n/obj/old\n*/\n/*\n// see art/*.dmi\n*/\n/obj/kept\n");
  CHECK_FALSE(game.has("/obj/old"));
  CHECK(game.has("/obj/kept"));
}

TEST_CASE("A second thread changes nothing that is read from a codebase", "[dm]") {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Project project({{"code/damaged.dm", std::string("/obj/a\0", 7)}});
    std::string dme;
    for (int i = 0; i < 300; ++i) {
      const std::string name = fmt::format("code/{}.dm", i);
      // Long enough that the second thread gets ahead, and has to wait.
      std::string code = fmt::format("/obj/o{0}/name = \"{0}\"\r\n/obj/name = \"{0}\"\n", i);
      code += "/obj/proc/p()\n\t" + std::string(dice.index(30'000), 'x') + "\n";
      const std::array<std::string, 7> odd_lines = {
          "#if 0\n#include \"../../outside.dm\"\n#endif\n",
          fmt::format("// #include \"code/{}.dm\"\n", dice.index(300)),
          fmt::format("#include \"code\\{}.dm\"\n", dice.index(300)),
          fmt::format("#include \"CODE/{}.dm\"\n", dice.index(300)),
          "#include \"code/damaged.dm\"\n",
          "#include \"gone.dm\"\n",
          "#include \"cut.dm\n"};
      if (dice.index(10) == 0) dme += odd_lines.at(dice.index(odd_lines.size()));
      if (dice.index(20) == 0) code += fmt::format("#include \"{}.dm\"\n", dice.index(300));
      project.add(name, code);
      dme += fmt::format("#include \"{}\"\n", name);
    }
    project.add("game.dme", dme);
    const Answer alone = Game(project).table(R"({"vars": ["name"]})");
    const Answer helped =
        Game(project, R"({"second_thread": true})").table(R"({"vars": ["name"]})");
    REQUIRE_THAT(alone.text, has("/obj/o299\t"));
    CHECK(helped.text == alone.text);
    CHECK(helped.warnings() == alone.warnings());
  }
}

}  // namespace mapgraft::test
