// The hazards that only a running CPU shows, each with the line of the command that meets it.
#include "console/machine/run.hpp"

namespace vaquita::test {
namespace {

/// The findings hold views of the run's symbols, so it must outlive them.
struct Checked {
  explicit Checked(const std::string& test_case)
      : run(built("hazards.dol"), test_case,
            {.on_finding = [this](const Finding& finding) { findings.push_back(finding); }}) {
    run.finish();
    REQUIRE(run.program.exit_code() == 0);
  }
  std::vector<Finding> findings;
  Run run;
};

std::vector<std::string> rules_of(const std::vector<Finding>& findings) {
  std::vector<std::string> rules(findings.size());
  std::ranges::transform(findings, rules.begin(), &Finding::rule);
  return rules;
}

TEST_CASE("A hazard is found with its function and line") {
  const auto [test_case, rule, function, mark] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"unflushed", "unflushed-data", "draw_corners", "draw"},
          {"changed_early", "changed-before-draw-done", "draw_corners", "draw"},
          {"copy_over_cached", "copy-over-cached-data", "copy_texture", "copy"},
          {"copy_to_displayed", "copy-to-displayed-xfb", "copy_display", "display"},
          {"read_early", "copy-read-before-draw-done", "read_early", "early"},
          {"read_from_cache", "copy-read-from-cache", "read_from_cache", "stale"},
          {"overrun", "buffer-overrun", "overrun", "overrun"},
          {"discarded", "unflushed-data", "draw_corners", "draw"},
          {"misaligned", "misaligned-buffer", "misaligned", "misaligned"},
      }));
  INFO(test_case);
  Checked checked(test_case);
  // A run that is watched and `vaquita check` come to their findings in different ways.
  for (const std::vector<Finding>& findings :
       {checked.findings, find_hazards(checked.run.program)}) {
    REQUIRE(rules_of(findings) == std::vector{rule});
    const SourceLine source = findings[0].source.value_or(SourceLine{});
    CHECK_THAT(std::string(source.function), ContainsSubstring(function));
    CHECK(source.file.ends_with("hazards.cpp"));
    CHECK(source.line == marked_line("hazards.cpp", mark));
  }
}

TEST_CASE("A careful program has no hazards") {
  Checked checked("clean");
  CHECK(rules_of(checked.findings) == std::vector<std::string>{});
  CHECK(rules_of(find_hazards(checked.run.program)) == std::vector<std::string>{});
}

}  // namespace
}  // namespace vaquita::test
