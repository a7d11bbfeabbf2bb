// Finding tests, and whatever suggests that one has gone missing.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace vaquita::cli {

struct FoundTest {
  /// A .gxtest, .dff or .gxs file; or, with a `defect`, the folder or the link that has it.
  std::filesystem::path path;
  /// Why there is nothing to run here, though there should be. Such a test fails.
  std::string defect{};
  /// Another test whose goldens are in the same folder, whether or not it is being run.
  std::filesystem::path shares_with{};
};

struct FoundTests {
  std::vector<FoundTest> tests;  ///< Sorted, each once.
  std::vector<std::string> warnings;
};

/// Takes the tests that are named outright, and searches folders to any depth, through links too.
FoundTests find_tests(std::span<const std::filesystem::path> places);

}  // namespace vaquita::cli
