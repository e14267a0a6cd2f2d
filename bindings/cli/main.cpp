// The mapgraft command: its arguments. It is a client of mapgraft.h like any other.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "commands.hpp"
#include "interrupts.hpp"
#include "io.hpp"
#include "mapgraft.h"

namespace {

using cli::Arguments;

class Parser {
 public:
  Parser()
      : app_(
            "Grafts submap variants into BYOND maps. It also serves marker tags, levels and zone "
            "boards.",
            "mapgraft") {
    app_.allow_windows_style_options(false);  // or a path that starts with / would be one
    app_.set_version_flag("--version", std::string("mapgraft ") + mapgraft_version());
    app_.require_subcommand(1);
    app_.footer("Exit status: 0 for success, 1 for faulty input, 2 for a wrong call.");
    add_map_commands();
    add_preview_command();
    add_diff_command();
    add_cut_command();
    add_odds_command();
    add_types_command();
    add_tag_commands(
        *app_.add_subcommand("tags", "ASCII maps with marker tags")->require_subcommand(1));
    add_level_commands(*app_.add_subcommand("level", ".lvl levels")->require_subcommand(1));
    add_board_commands(
        *app_.add_subcommand("board", "Zone boards and their tiles")->require_subcommand(1));
  }

  int run(std::vector<std::string> words) {
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? cli::success : cli::wrong_call;
    }
    return chosen_(arguments_);
  }

 private:
  CLI::App& command(CLI::App& parent, const char* name, const char* summary, cli::Command* action) {
    return *parent.add_subcommand(name, summary)->callback([this, action] { chosen_ = action; });
  }

  void path(CLI::App& app, const char* name, const char* what) {
    app.add_option(name, arguments_.path, what)->required()->type_name("");
  }
  void paths(CLI::App& app, const char* what) {
    app.add_option("PATH", arguments_.paths, what)->required()->type_name("");
  }
  // Optional, since a log line under --replay names its map.
  void maps_or_log_line(CLI::App& app, const char* name, const std::string& what) {
    app.add_option(name, arguments_.paths,
                   what + "; or a line from a server's log, to repeat its roll")
        ->type_name("");
  }
  void output(CLI::App& app, const char* what) {
    app.add_option("-o,--output", arguments_.output, what)->type_name("FILE");
  }

  // An empty name is a script's unset variable, and must not pass for no option at all.
  static void input(CLI::App& app, const char* name, std::string& value, const char* kind,
                    const char* what) {
    app.add_option(name, value, what)
        ->check([](const std::string& given) { return given.empty() ? "the name is empty" : ""; })
        ->type_name(kind);
  }

  void format(CLI::App& app, const std::vector<std::string>& names) {
    app.add_option("--format", arguments_.format, "The form of the result")
        ->check(CLI::IsMember(names))
        ->type_name("");
  }

  static void text(CLI::App& app, const char* name, std::optional<std::string>& value,
                   const char* kind, const char* what) {
    app.add_option_function<std::string>(
           name, [&value](const std::string& given) { value = given; }, what)
        ->type_name(kind);
  }

  static void repeatable(CLI::App& app, const char* name, std::vector<std::string>& values,
                         const char* kind, const char* what) {
    // Not CLI11's own list, which would split a value that is written in [brackets].
    app.add_option_function<std::string>(
           name, [&values](const std::string& given) { values.push_back(given); }, what)
        ->trigger_on_parse()
        ->type_name(kind);
  }

  void value_options(CLI::App& app, const char* set_name, const char* what) {
    const auto add = [&](const char* name, bool is_text, const char* its_what) {
      app.add_option_function<std::string>(
             name,
             [this, is_text](const std::string& given) {
               arguments_.values.push_back({given, is_text});
             },
             its_what)
          ->trigger_on_parse()
          ->type_name("NAME=VALUE");
    };
    add(set_name, false, what);
    add("--set-text", true, "The same, but text even if it looks like a number, true or false");
  }

  void seed(CLI::App& app) {
    text(app, "--seed", arguments_.seed, "TEXT", "The same seed gives the same roll");
  }

  void root(CLI::App& app) {
    text(app, "--root", arguments_.root, "DIR", "Read no file outside this folder");
  }
  void defines(CLI::App& app) {
    repeatable(app, "--define", arguments_.defines, "NAME[=VALUE]",
               "A macro to define before the .dme is read; repeatable");
  }

  void codebase_options(CLI::App& app) {
    input(app, "--dme", arguments_.dme, "FILE", "In place of the nearest .dme above the map");
    app.add_flag("--no-dme", arguments_.no_dme, "Read no codebase")->excludes("--dme");
    defines(app);
  }

  void project_options(CLI::App& app) {
    input(app, "--config", arguments_.config, "FILE", "In place of the .jsonc beside the map");
    input(app, "--rules", arguments_.rules, "FILE", "In place of the nearest mapgraft.jsonc");
    input(app, "--types", arguments_.types, "FILE", "In place of the nearest mapgraft.types.json");
    app.add_option("--dialect", arguments_.dialect,
                   "In aurora, an insert marker's dir moves its box")
        ->check(CLI::IsMember({"paradise", "aurora"}))
        ->type_name("");
    app.add_flag("--modules", arguments_.modules,
                 "Load /tg/'s modular maps at the roots of a map that has no config");
    root(app);
  }

  void setting_options(CLI::App& app) {
    project_options(app);
    value_options(app, "--set", "A value for \"when\"; repeatable");
  }

  void roll_options(CLI::App& app) {
    seed(app);
    setting_options(app);
    repeatable(app, "--pick", arguments_.picks, "OP[@X,Y,Z]=CHOICE",
               "Force a variant, none or an angle; repeatable");
    input(app, "--replay", arguments_.replay, "REPORT|LINE",
          "Repeat a roll, from its report or from its line in a server's log");
  }

  void verdict_options(CLI::App& app) {
    format(app, {"text", "json", "github"});
    app.add_flag("--strict", arguments_.strict, "Exit with 1 on a warning too");
  }

  void many_map_options(CLI::App& app) {
    app.add_option("-j,--jobs", arguments_.jobs, "Maps to work on at once; by default, one a core")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    app.add_flag("-q,--quiet", arguments_.quiet, "Print no progress and no list of picks");
  }

  void add_map_commands() {
    CLI::App& run =
        command(app_, "run", "Roll maps, and write NAME.mapmanipout.dmm beside each", cli::run);
    maps_or_log_line(run, "PATH", "Maps, or folders for every map under them that has a config");
    output(run, "Write the one map here; - is standard output");
    run.add_option("--report", arguments_.report,
                   "Write the roll's report here; - is standard output")
        ->type_name("FILE");
    roll_options(run);
    input(run, "--cover", arguments_.cover, "DIR",
          "Write few rolls here that together have every variant, each with its report");
    run.get_option("--cover")->excludes("--output", "--report", "--pick", "--replay");
    many_map_options(run);

    CLI::App& check =
        command(app_, "check", "Find every roll that could fail or would play badly", cli::check);
    paths(check, "Maps, or folders for every config under them");
    verdict_options(check);
    check.add_flag("--all", arguments_.all, "In a folder, check the maps with no config too");
    input(check, "--baseline", arguments_.baseline, "FILE", "Show only the warnings that it lacks");
    input(check, "--write-baseline", arguments_.write_baseline, "FILE", "Record today's warnings");
    setting_options(check);
    codebase_options(check);
    many_map_options(check);
  }

  void picture_options(CLI::App& app) {
    app.add_option("--scale", arguments_.scale, "Pixels along a cell; by default 32")
        ->type_name("N");
    app.add_flag("--wiring", arguments_.wiring, "Show the cables and pipes under the floor");
    app.add_flag("--schematic", arguments_.schematic,
                 "Draw plain shapes, and not the game's sprites");
    app.add_flag("--no-check", arguments_.no_check, "Do not check the map, and show no findings");
  }

  void add_preview_command() {
    CLI::App& preview = command(
        app_, "preview", "Draw a map with its variants, or a level, as a page, a PNG or an SVG",
        cli::preview);
    preview.footer("Example: mapgraft preview station.dmm --site lounge --variants -o lounge.png");
    maps_or_log_line(preview, "MAP", "A .dmm or a .lvl");
    output(preview, "FILE.html, FILE.png or FILE.svg; by default NAME.preview.html beside the map");
    format(preview, {"html", "png", "svg"});
    input(preview, "--site", arguments_.site, "OP[@X,Y,Z]", "Draw only this site and a margin");
    input(preview, "--box", arguments_.box, "X1,Y1,X2,Y2", "Draw only the box with these corners");
    preview.add_option("--z", arguments_.z, "Draw only this level")->type_name("N");
    preview.add_flag("--variants", arguments_.sheet, "Draw a sheet of all the variants of a site");
    picture_options(preview);
    roll_options(preview);
    codebase_options(preview);
  }

  void add_diff_command() {
    CLI::App& diff = command(
        app_, "diff", "Show a reviewer what has changed in maps and their variants", cli::diff);
    diff.footer("Example: mapgraft diff --base origin/master _maps -o review");
    paths(diff, "OLD NEW: two maps or two checkouts. With --base: the files or folders to compare");
    input(diff, "--base", arguments_.base, "REV", "Take the old side from this commit of git's");
    diff.add_option("-o,--output", arguments_.output,
                    "Write diff.md and its pictures here; with none, print the text alone")
        ->type_name("DIR");
    format(diff, {"text", "json"});
    picture_options(diff);
    setting_options(diff);
    codebase_options(diff);
  }

  void add_cut_command() {
    CLI::App& cut = command(
        app_, "cut", "Make a room of a map into a submap, or add a variant to one", cli::cut);
    cut.footer("Example: mapgraft cut station.dmm --box 14,6,20,10 --id lounge --variants 2");
    path(cut, "MAP", "The .dmm");
    cut.add_option("--id", arguments_.id, "The name of the operation, its markers and its file")
        ->required()
        ->type_name("NAME");
    input(cut, "--box", arguments_.box, "X1,Y1,X2,Y2",
          "Two opposite corners of the room, both inside it");
    cut.add_option("--z", arguments_.z, "The room's level; by default 1")->type_name("N");
    cut.add_option("--variants", arguments_.variants, "How many copies to make; by default 1")
        ->type_name("N");
    text(cut, "--name", arguments_.name, "NAME", "The name of the first of them");
    text(cut, "--file", arguments_.file, "FILE",
         "The submap file, from the map's folder; by default submaps/ID.dmm");
    cut.add_flag("--contents", arguments_.contents,
                 "Take only the objects, over noop turfs and areas");
    cut.add_flag("--add", arguments_.add,
                 "Append variants to the submap with this id; with no --box, copies of its site");
    cut.add_flag("--dry-run", arguments_.dry_run, "Say what would change, and write nothing");
    project_options(cut);
  }

  void add_odds_command() {
    CLI::App& odds = command(
        app_, "odds", "Give each variant's chance, and how many of a type a roll has", cli::odds);
    odds.footer("Example: mapgraft odds station.dmm --count /obj/item/gun");
    path(odds, "MAP", "The .dmm");
    repeatable(odds, "--count", arguments_.counts, "TYPE",
               "Count this type with its subtypes; repeatable");
    odds.add_option("--rolls", arguments_.rolls,
                    "Sample this many rolls, even where the odds could be exact")
        ->type_name("N");
    format(odds, {"text", "json"});
    text(odds, "--seed", arguments_.seed, "TEXT", "Take another sample");
    setting_options(odds);
  }

  void add_types_command() {
    CLI::App& types =
        command(app_, "types", "List a codebase's types, or write mapgraft.types.json", cli::types);
    types
        .add_option("DME", arguments_.path, "By default, the nearest .dme above the working folder")
        ->type_name("");
    repeatable(types, "--var", arguments_.vars, "NAME",
               "Add a column with this var's value; repeatable");
    types
        .add_option_function<std::string>(
            "--write", [this](const std::string& file) { arguments_.write = file; },
            "Write the file that a run needs to turn things; by default beside the .dme")
        ->expected(0, 1)
        ->type_name("[FILE]")
        ->excludes("--var");
    defines(types);
    input(types, "--rules", arguments_.rules, "FILE", "In place of the nearest mapgraft.jsonc");
    root(types);
  }

  void add_tag_commands(CLI::App& tags) {
    CLI::App& render =
        command(tags, "render", "Print a tagged text for one mark", cli::tags_render);
    path(render, "FILE", "The tagged text; - is standard input");
    text(render, "--mark", arguments_.mark, "ID", "The id to mark; by default, none");
    render.add_flag("--all", arguments_.all, "Mark every tag")->excludes("--mark");
    path(command(tags, "ids", "List the ids of a tagged text", cli::tags_ids), "FILE",
         "The tagged text; - is standard input");

    CLI::App& from_map = command(
        tags, "from-map", "Draw a map or level as a minimap, with a tag for each area and site",
        cli::tags_from_map);
    maps_or_log_line(from_map, "MAP", "A .dmm or a .lvl");
    output(from_map, "By default, standard output");
    from_map.add_flag("--objects", arguments_.objects, "Draw an o where there are objects");
    roll_options(from_map);
  }

  void add_level_commands(CLI::App& level) {
    CLI::App& edit =
        command(level, "edit", "Edit a new or an existing level, in the terminal or by script",
                cli::level_edit);
    path(edit, "FILE", "The level");
    edit.add_option("--script", arguments_.script,
                    "Take commands from this file; - or a pipe is standard input")
        ->type_name("FILE");
    edit.add_flag("--qwerty", arguments_.qwerty,
                  "Move with WASD, Q and Z, in place of ZQSD, A and W");

    path(command(level, "cells", "List a level's cubes", cli::level_cells), "FILE", "The level");

    CLI::App& check =
        command(level, "check", "Check levels and those that they lead to", cli::level_check);
    paths(check, "Levels, or folders of them");
    verdict_options(check);

    CLI::App& convert = command(level, "convert", "Turn a .lvl into a .dmm, or a .dmm into a .lvl",
                                cli::level_convert);
    path(convert, "FILE", "A .lvl or a .dmm");
    output(convert, "By default, standard output");
    convert.add_option("--legend", arguments_.legend, "A JSON object from characters to atoms")
        ->type_name("FILE");
  }

  void add_board_commands(CLI::App& board) {
    const auto vocabulary = [this](CLI::App& app) {
      app.add_option("--vocabulary", arguments_.vocabulary,
                     "The game's events, subject types, targets and stats")
          ->type_name("FILE");
    };
    CLI::App& check = command(board, "check", "Check boards and tile files", cli::board_check);
    paths(check, "Files, or folders for their NAME.zone* and NAME.tile* files");
    verdict_options(check);
    vocabulary(check);

    CLI::App& show =
        command(board, "show", "Draw a board, turned or with others joined on", cli::board_show);
    path(show, "BOARD", "The board");
    show.add_option("--turn", arguments_.turn, "Turn it clockwise first, by 90, 180 or 270")
        ->type_name("ANGLE");
    repeatable(show, "--join", arguments_.joins, "DOOR=BOARD",
               "Join a board at a free door, by its side or number; repeatable");
    format(show, {"text", "json"});

    CLI::App& layout =
        command(board, "layout", "Grow a dungeon from a deck of boards", cli::board_layout);
    paths(layout, "Boards, or folders for their NAME.zone* files");
    layout.add_option("--rooms", arguments_.rooms, "Boards that are not corridors; by default 5")
        ->type_name("N");
    layout.add_option("--width", arguments_.width, "The most tiles from west to east")
        ->type_name("N");
    layout.add_option("--height", arguments_.height, "The most tiles from north to south")
        ->type_name("N");
    seed(layout);
    format(layout, {"text", "json"});

    CLI::App& fire =
        command(board, "fire", "Fire an event on a tile, for a subject", cli::board_fire);
    path(fire, "TILE", "The tile file");
    fire.add_option("--event", arguments_.event, "Such as onWalkOn")->required()->type_name("TYPE");
    fire.add_option("--subject", arguments_.subject, "Such as hero")->required()->type_name("TYPE");
    value_options(fire, "--set,--stat", "One of the subject's stats; repeatable");
    seed(fire);
    vocabulary(fire);
    format(fire, {"text", "json"});
  }

  CLI::App app_;
  Arguments arguments_;
  cli::Command* chosen_ = nullptr;
};

template <class Character>
int start(int argc, Character** argv) {
  try {
    cli::prepare_streams();
    cli::delay_signals_while_saving();
    std::vector<std::string> words;
    for (int i = 1; i < argc; ++i) words.push_back(cli::utf8_of(argv[i]));
    if (words.empty()) {
      Parser().run({"--help"});
      return cli::wrong_call;
    }
    return Parser().run(std::move(words));
  } catch (const cli::Failure& failure) {
    cli::say(failure.what());
    return failure.status;
  } catch (const std::bad_alloc&) {
    cli::say("out of memory");
  } catch (const std::exception& error) {
    cli::say(error.what());
  }
  return cli::faulty_input;
}

}  // namespace

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) { return start(argc, argv); }
#else
int main(int argc, char** argv) { return start(argc, argv); }
#endif
