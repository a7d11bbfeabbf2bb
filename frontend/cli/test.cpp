#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "base/file_system.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/tolerance.hpp"
#include "cli/output/terminal.hpp"
#include "cli/suite/suite.hpp"

namespace vaquita::cli {
namespace {

/// Every `count`th test, starting from the one numbered `index` from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  void parse(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw Error("expected I/N, such as 1/4, not '" + text + "'");
    count = parse_natural(text.substr(slash + 1), 1, 1'000'000);
    index = parse_natural(text.substr(0, slash), 1, count);
  }

  std::vector<std::filesystem::path> pick(std::span<const std::filesystem::path> streams) const {
    std::vector<std::filesystem::path> picked;
    for (auto next = index - 1; next < streams.size(); next += count)
      picked.push_back(streams[next]);
    return picked;
  }
};

void print_stream_result(const StreamResult& result) {
  constexpr std::size_t mismatches_shown = 5;
  print_line(fmt::format("{} {} ({} frame{})", result.passed() ? "ok  " : "FAIL",
                         result.stream.string(), result.frames, result.frames == 1 ? "" : "s"));
  for (const auto& [kind, golden] : result.changes) {
    print_line(fmt::format("     {} {}", name_of(kind), golden.string()));
  }
  for (const std::string& line : describe_mismatches(result, mismatches_shown)) {
    print_line("     " + line);
  }
  flush_output();
}

void write_report(const std::filesystem::path& path, const std::string& text) {
  make_folder(path.parent_path());
  write_file(path, text);
}

class Test final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "DIR", places_,
              "Folders of NAME.gxtest, NAME.dff or NAME.gxs with NAME/frame_NNNN.png")
        ->required();
    app.add_flag("-u,--update", suite_.update, "Write the goldens that are missing or differ");
    declare_settings(app, suite_.settings);
    declare_tolerance(app, suite_.tolerance);
    add_value(app, "--source", suite_.only, "Only frame_, color_ or depth_NNNN.png");
    add_value(app, "--junit", junit_, "Write JUnit XML")->type_name("FILE");
    add_value(app, "--report", report_, "Write one HTML page that shows the failures")
        ->type_name("FILE");
    add_callback(
        app, "--shard", [this](const std::string& text) { shard_.parse(text); },
        "Run part I of N, counted from 1")
        ->type_name("I/N");
    declare_gpu_options(app, suite_.gpu);
  }

  ExitCode run() override {
    const std::vector<std::filesystem::path> all = find_streams(places_);
    if (all.empty()) {
      print_error("found no test: no NAME.gxtest, NAME.dff or NAME.gxs in " +
                  places_.front().string() + (places_.size() > 1 ? " or the others" : ""));
      return ExitCode::findings;
    }
    suite_.illustrate = !report_.empty();
    const std::vector<StreamResult> results = run_with_progress(shard_.pick(all));

    const std::size_t passed = std::ranges::count_if(results, &StreamResult::passed);
    std::size_t changed = 0;
    for (const StreamResult& result : results) changed += result.changes.size();
    print_line(fmt::format("{} passed, {} failed{}", passed, results.size() - passed,
                           suite_.update ? fmt::format("; goldens changed: {}", changed) : ""));
    if (!junit_.empty()) write_report(junit_, junit_report(results));
    if (!report_.empty()) write_report(report_, html_report(results));
    return passed == results.size() ? ExitCode::success : ExitCode::findings;
  }

  std::vector<StreamResult> run_with_progress(
      std::span<const std::filesystem::path> streams) const {
    ProgressBar progress("tests", streams.size());
    std::size_t done = 0;
    return run_suite(streams, suite_, [&](const StreamResult& result) {
      progress.make_way();
      print_stream_result(result);
      progress.update(++done);
    });
  }

  std::vector<std::filesystem::path> places_;
  SuiteOptions suite_;
  std::filesystem::path junit_;
  std::filesystem::path report_;
  Shard shard_;
};

const Registration<Test> test_command("test",
                                      "Compare programs and streams with their golden frames");

}  // namespace
}  // namespace vaquita::cli
