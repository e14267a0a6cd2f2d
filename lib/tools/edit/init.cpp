#include "tools/edit/init.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/check.hpp"
#include "tools/edit/config_editor.hpp"

namespace mapgraft {
namespace {

constexpr std::string_view workflow_name = ".github/workflows/mapgraft.yml";

// A pull request is checked out as a merge commit, whose first parent is the branch that it is for.
constexpr std::string_view workflow =
    R"yaml(# Checks the maps with mapgraft. It needs the Linux command at tools/mapgraft.
name: Maps
on:
  pull_request:
permissions:
  contents: read
jobs:
  mapgraft:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: {}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Check every map against the baseline
        run: '"$GITHUB_WORKSPACE/tools/mapgraft" check --strict --format github'
      - name: Check what this pull request changes
        if: ${{{{ !cancelled() }}}}
        run: '"$GITHUB_WORKSPACE/tools/mapgraft" check --base HEAD^1 --strict --format github'
      - name: Draw what this pull request changes
        if: ${{{{ !cancelled() }}}}
        run: '"$GITHUB_WORKSPACE/tools/mapgraft" diff --base HEAD^1 -o "$RUNNER_TEMP/map-diff.html" --format markdown > "$RUNNER_TEMP/map-diff.md"'
      - id: page
        if: ${{{{ !cancelled() }}}}
        uses: actions/upload-artifact@v7
        with:
          path: ${{{{ runner.temp }}}}/map-diff.html
          archive: false
      - name: Link the page from the summary
        if: ${{{{ !cancelled() && steps.page.outputs.artifact-url }}}}
        env:
          PAGE: ${{{{ steps.page.outputs.artifact-url }}}}
        run: printf '**<a href="%s">See the changes in pictures</a>**\n\n' "$PAGE" | cat - "$RUNNER_TEMP/map-diff.md" >> "$GITHUB_STEP_SUMMARY"
)yaml";

std::string find_top(const Files& files, const std::string& folder, const DmeSetting& dme) {
  if (files.kind(folder) != FileKind::folder)
    throw Error(ErrorCode::file, {folder}, "there is no such folder");
  if (dme.is_given()) return dme.is_off ? folder : std::string(path::folder_of(dme.path));
  const std::optional<std::string> top = find_dme_folder(files, folder);
  if (!top)
    throw Error(ErrorCode::file, {folder}, "there is no .dme here or in any folder above",
                "go to the game's folder; or for maps with no code, pass --no-dme");
  const std::string from_here = path::relative(files.absolute(*top), files.absolute(folder));
  return path::normal(path::join(folder, from_here));
}

class Initialiser {
 public:
  Initialiser(const Files& files, const std::string& folder, const InitOptions& options)
      : options_(options),
        top_(find_top(files, folder, options.run.dme)),
        request_(files, path::join(top_, "any.dmm"), options.run),
        edits_(files, options),
        trial_(&files) {}

  EditResult run() {
    const FoundCodebase found = find_codebase(request_, load_rules(request_), code_);
    if (found.error) throw Error(*found.error);
    codebase_ = found.codebase.get();
    family_ = codebase_ != nullptr ? codebase_->family() : nullptr;

    // The check needs the other two files, and the rules need what the check finds.
    const bool writes_rules = is_free(rules_file_name);
    if (writes_rules) trial_.add(in_top(rules_file_name), rules_text());
    std::string types;
    if (codebase_ != nullptr && is_free(types_file_name)) {
      const RootedFiles rooted(trial_, request_.options.permission_for(trial_, request_.map_path));
      types = codebase_->summary(rooted, in_top(rules_file_name)).file.text();
      trial_.add(in_top(types_file_name), types);
    }
    std::vector<CheckResult> results = check_all();
    for (const CheckResult& result : results) note_if_unfit(result);
    if (writes_rules && !unfit_.empty()) {
      trial_.add(in_top(rules_file_name), rules_text());
      results = check_all();
    }

    write(rules_file_name, rules_text(), about_rules());
    if (codebase_ != nullptr)
      write(types_file_name, types, "how the game's types turn; ship it with the maps");
    write_baseline(results);
    if (options_.wants_workflow) write_workflow();
    tell_of_next_steps(writes_rules);
    return edits_.finish([&](JsonWriter& json) { write_report(json); });
  }

 private:
  struct UnfitMap {
    std::string map;  // from the top
    std::string reason;
  };

  std::string in_top(std::string_view name) const { return path::normal(path::join(top_, name)); }
  std::string from_top(const std::string& file) const {
    return path::relative(request_.files.absolute(file), request_.files.absolute(top_));
  }

  bool is_free(std::string_view name) const {
    return request_.files.kind(in_top(name)) == FileKind::missing &&
           !request_.files.is_link(in_top(name));
  }

  void write(std::string_view name, std::string text, std::string_view what) {
    if (is_free(name)) return edits_.write(request_, {in_top(name), std::move(text)}, what);
    edits_.say(fmt::format("kept {}, which is there already", in_top(name)));
  }

  // The glue's own setting comes first, since that is what the server uses.
  Dialect dialect() const {
    if (options_.run.dialect) return *options_.run.dialect;
    const std::string text = codebase_ != nullptr ? codebase_->macro("MAPGRAFT_DIALECT").text : "";
    for (const Dialect it : {Dialect::paradise, Dialect::aurora}) {
      if (text == name_of(it)) return it;
    }
    return family_ != nullptr ? family_->dialect : Dialect::unnamed;
  }

  std::string exclusion_lines() const {
    return joined(list_of(unfit_,
                          [](const UnfitMap& it) {
                            return fmt::format("\t\t{{\"map\": {}, \"reason\": {}}}",
                                               json_text(it.map), json_text(it.reason));
                          }),
                  ",\n");
  }

  std::string rules_text() const {
    const Options& run = options_.run;
    std::vector<std::string> keys;
    if (family_ != nullptr) keys.push_back("\"family\": " + json_text(family_->name));
    if (dialect() != Dialect::unnamed)
      keys.push_back("\"dialect\": " + json_text(name_of(dialect())));
    if (run.dme.is_given())
      keys.push_back("\"dme\": " + (run.dme.is_off ? "false" : json_text(from_top(run.dme.path))));
    const auto define = [](const auto& it) {
      return json_text(it.first) + ": " + json_text(it.second);
    };
    if (!run.defines.empty())
      keys.push_back(
          fmt::format("\"defines\": {{{}}}", joined(list_of(run.defines, define), ", ")));
    keys.push_back("// A check of a folder leaves these maps out.\n\t\"exclude\": " +
                   (unfit_.empty() ? "[]" : fmt::format("[\n{}\n\t]", exclusion_lines())));
    return fmt::format(
        "// mapgraft's rules for this game. Its docs/rules.md lists all the keys.\n{{\n\t{}\n}}\n",
        joined(keys, ",\n\t"));
  }

  std::string about_rules() const {
    std::string about =
        family_ != nullptr ? fmt::format("the family {}", family_->name) : "no known family";
    if (dialect() != Dialect::unnamed) about += fmt::format(", the dialect {}", name_of(dialect()));
    return unfit_.empty() ? about
                          : fmt::format("{}, {} excluded", about, count_of(unfit_.size(), "map"));
  }

  // As the bare command does it.
  std::vector<CheckResult> check_all() {
    OptionsText text(R"({"all": true})");
    CheckOptions options(text.fields());
    options.run.root = options_.run.root;
    options.run.progress = options_.run.progress;
    return check_path(trial_, top_.empty() ? "." : top_, options, code_);
  }

  // A baseline holds no fault, and not all of a flood of warnings, among which a new one would be
  // lost.
  void note_if_unfit(const CheckResult& result) {
    const auto fault = std::ranges::find_if(result.findings, &Finding::is_fault);
    if (fault == result.findings.end()) {
      if (result.has_more)
        unfit_.push_back({from_top(result.path), "it has more warnings than a check can list"});
      return;
    }
    if (request_.files.kind(result.path) == FileKind::folder)
      throw Error(ErrorCode::file, {result.path}, "there is no map under this folder");
    // These are not the map's own, and to leave it out would hide them.
    const std::string_view file = path::name_of(fault->where.file);
    if (fault->name == "types-stale" || file == rules_file_name || file == types_file_name)
      throw Error(ErrorCode::config, fault->where, fault->message);
    const std::string map = from_top(result.path);
    const Location where{from_top(fault->where.file), fault->where.line};
    const std::string place = where.file != map ? where.text() + ": "
                              : where.line > 0  ? fmt::format("line {}: ", where.line)
                                                : "";
    unfit_.push_back({map, place + fault->message.substr(0, fault->message.find('\n'))});
  }

  void write_baseline(const std::vector<CheckResult>& results) {
    Baseline baseline(request_.files, in_top(baseline_file_name));
    baseline.add(results);
    write(baseline_file_name, baseline.text("\n"),
          "today's warnings, of " + count_of(results.size(), "map"));
  }

  void write_workflow() {
    const Files& files = request_.files;
    const std::string checkout =
        files.absolute(find_folder_with(files, top_, ".git").value_or(top_));
    const std::string game = path::relative(files.absolute(top_), checkout);
    write(path::join(path::relative(checkout, files.absolute(top_)), workflow_name),
          fmt::format(workflow, json_text(game.empty() ? "." : game)),
          "it needs the Linux command at tools/mapgraft");
  }

  void tell_of_next_steps(bool has_written_rules) {
    const size_t told = has_written_rules ? std::min<size_t>(unfit_.size(), 10) : unfit_.size();
    for (const UnfitMap& it : std::span(unfit_).first(told))
      edits_.say(fmt::format("{} {}: {}", has_written_rules ? "excluded" : "cannot check", it.map,
                             it.reason));
    if (told < unfit_.size())
      edits_.say(
          fmt::format("excluded {} more, which {} lists", unfit_.size() - told, rules_file_name));
    if (!has_written_rules && !unfit_.empty())
      edits_.warnings.add(
          {in_top(rules_file_name)},
          "this file is not changed, so list those maps under \"exclude\" yourself, or mend them");
    if (!options_.wants_workflow)
      edits_.say(
          fmt::format("for GitHub Actions, `mapgraft init --workflow` adds {}", workflow_name));
    if (!options_.is_dry_run)
      edits_.say(
          "next: run `mapgraft check --strict` in the game's folder, and commit the new files");
  }

  void write_report(JsonWriter& json) const {
    json.field("family", family_ != nullptr ? std::optional(family_->name) : std::nullopt);
    json.field("dialect",
               dialect() != Dialect::unnamed ? std::optional(name_of(dialect())) : std::nullopt);
    json.key("excluded").begin_list();
    for (const UnfitMap& it : unfit_)
      json.begin_object().field("map", it.map).field("reason", it.reason).end_object();
    json.end_list();
  }

  const InitOptions& options_;
  const std::string top_;
  Request request_;
  Edits edits_;
  OverlayFiles trial_;
  CodebaseCache code_;
  const Codebase* codebase_ = nullptr;
  const Family* family_ = nullptr;
  std::vector<UnfitMap> unfit_;
};

}  // namespace

EditResult plan_init(const Files& files, const std::string& folder, const InitOptions& options) {
  options.run.refuse_picks("a setup is for");
  return Initialiser(files, folder, options).run();
}

}  // namespace mapgraft
