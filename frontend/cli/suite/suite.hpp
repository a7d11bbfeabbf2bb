// Framebuffer regression tests: each stream NAME.dff or NAME.gxs, and the program of each
// NAME.gxtest, against the goldens in NAME/.
#pragma once

#include "analysis/compare/diff.hpp"
#include "base/file_system.hpp"
#include "cli/suite/goldens.hpp"
#include "cli/suite/search.hpp"

namespace vaquita::cli {

struct SuiteOptions {
  Tolerance tolerance;
  /// The one kind of golden to check. Otherwise frame_NNNN.png is required, and color_NNNN.png and
  /// depth_NNNN.png are checked for the streams that have any.
  std::optional<Dump> only;
  bool update = false;      ///< Write the goldens that do not match, and remove the spare ones.
  bool illustrate = false;  ///< Fill in Mismatch::images, for the first few.
  GpuOptions gpu;           ///< Its threads are shared out among the streams.
  std::vector<std::string> settings{};  ///< For the controls of every test, as NAME=VALUE.
};

/// PNG files. Those that do not exist are empty.
struct Illustration {
  std::vector<u8> expected;
  std::vector<u8> actual;
  std::vector<u8> heat_map;
};

struct Mismatch {
  std::optional<Golden> golden;  ///< Nothing if the fault is the stream's.
  std::string cause;
  std::size_t pixels = 0;            ///< How many differ.
  std::vector<std::string> draws{};  ///< Those that last wrote the differing pixels, most first.
  Illustration images{};
  std::vector<std::string> printed{};  ///< The last lines of a program that has gone wrong.

  /// The golden's file name and the cause.
  std::string summary() const;
};

struct GoldenChange {
  enum class Kind : u8 { created, updated, removed };

  Kind kind{};
  Golden golden;
};

struct StreamResult {
  /// Mismatches with goldens past this many are only counted.
  static constexpr std::size_t most_described = 50;

  std::filesystem::path stream;
  std::size_t frames = 0;  ///< How many were compared.
  double seconds = 0;
  std::vector<Mismatch> mismatches{};
  std::size_t further_mismatches = 0;
  std::vector<GoldenChange> changes{};
  std::vector<std::string> warnings{};  ///< They fail no test.
  bool out_of_memory = false;

  bool passed() const { return mismatches.empty(); }
  std::filesystem::path path_of(Golden golden) const {
    return portable_path(golden_folder(stream) / golden.file_name());
  }
};

/// Runs tests in parallel. As each ends, `on_result` gets its index and its result, on any thread
/// but one call at a time.
void run_suite(std::span<const FoundTest> tests, const SuiteOptions& options,
               const std::function<void(std::size_t index, StreamResult result)>& on_result);

/// A line for each mismatch, up to `limit` of them, each followed by its draws
/// or by what the program printed.
std::vector<std::string> describe_mismatches(const StreamResult& result, std::size_t limit);

/// Takes a report one piece at a time.
using WriteText = std::function<void(std::string_view piece)>;

void write_json_report(std::span<const StreamResult> results, const WriteText& write);
void write_junit_report(std::span<const StreamResult> results, const WriteText& write);
/// One page that needs no other file.
void write_html_report(std::span<const StreamResult> results, const WriteText& write);

}  // namespace vaquita::cli
