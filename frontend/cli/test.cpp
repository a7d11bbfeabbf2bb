#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "base/draft_file.hpp"
#include "base/file_system.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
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

  std::vector<FoundTest> pick(std::span<FoundTest> tests) const {
    std::vector<FoundTest> picked;
    for (auto next = index - 1; next < tests.size(); next += count)
      picked.push_back(std::move(tests[next]));
    return picked;
  }
};

void print_stream_result(const StreamResult& result) {
  constexpr std::size_t mismatches_shown = 5;
  print_line(fmt::format("{} {} ({} frame{})", result.passed() ? "ok  " : "FAIL",
                         result.stream.string(), result.frames, result.frames == 1 ? "" : "s"));
  for (const auto& [kind, golden] : result.changes) {
    print_line(fmt::format("     {} {}", name_of(kind), result.path_of(golden).string()));
  }
  for (const std::string& line : describe_mismatches(result, mismatches_shown)) {
    print_line("     " + line);
  }
  flush_output();
}

void save_report(const std::filesystem::path& path, std::span<const StreamResult> results,
                 void (&write_report)(std::span<const StreamResult>, const WriteText&)) {
  make_folder(path.parent_path());
  DraftFile file(path);
  write_report(results, [&](std::string_view piece) { file.write(piece); });
  file.commit();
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
    app.add_flag("--json", json_, "Print the results as JSON");
    add_output(app, "--junit", junit_, Output::junit, "Write JUnit XML");
    add_output(app, "--report", report_, Output::html,
               "Write one HTML page that shows the failures");
    add_callback(
        app, "--shard", [this](const std::string& text) { shard_.parse(text); },
        "Run part I of N, counted from 1")
        ->type_name("I/N");
    declare_gpu_options(app, suite_.gpu);
  }

  ExitCode run() override {
    FoundTests found = find_tests(places_);
    if (found.tests.empty()) {
      print_error("found no test: no NAME.gxtest, NAME.dff or NAME.gxs in " +
                  places_.front().string() + (places_.size() > 1 ? " or the others" : ""));
      if (json_) print_as_json();
      return ExitCode::findings;
    }
    for (const std::string& warning : found.warnings) print_warning(warning);
    suite_.illustrate = !report_.empty();
    run_tests(shard_.pick(found.tests));

    json_ ? print_as_json() : print_totals();
    if (!junit_.empty()) save_report(junit_, results_, write_junit_report);
    if (!report_.empty()) save_report(report_, results_, write_html_report);
    // A test that could not be run has given no verdict.
    if (out_of_memory_) throw std::bad_alloc();
    return failed_ == 0 ? ExitCode::success : ExitCode::findings;
  }

  void run_tests(const std::vector<FoundTest>& tests) {
    if (json_ || !junit_.empty() || !report_.empty()) results_.resize(tests.size());
    ProgressBar progress("tests", tests.size());
    run_suite(tests, suite_, [&](std::size_t index, StreamResult result) {
      progress.make_way();
      if (!json_) print_stream_result(result);
      for (const std::string& warning : result.warnings) print_warning(warning);
      ++(result.passed() ? passed_ : failed_);
      warned_ += result.warnings.empty() ? 0 : 1;
      changed_ += result.changes.size();
      out_of_memory_ |= result.out_of_memory;
      if (!results_.empty()) results_[index] = std::move(result);
      progress.update(passed_ + failed_);
    });
  }

  void print_totals() const {
    print_line(fmt::format("{} passed, {} failed{}{}", passed_, failed_,
                           warned_ != 0 ? fmt::format("; {} with warnings", warned_) : "",
                           suite_.update ? fmt::format("; goldens changed: {}", changed_) : ""));
  }

  void print_as_json() const {
    write_json_report(results_, [](std::string_view piece) { fmt::print("{}", piece); });
  }

  std::vector<std::filesystem::path> places_;
  SuiteOptions suite_;
  std::filesystem::path junit_;
  std::filesystem::path report_;
  bool json_ = false;
  Shard shard_;

  std::vector<StreamResult> results_;  ///< They are kept only for a report.
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t warned_ = 0;
  std::size_t changed_ = 0;
  bool out_of_memory_ = false;
};

const Registration<Test> test_command("test",
                                      "Compare programs and streams with their golden frames");

}  // namespace
}  // namespace vaquita::cli
