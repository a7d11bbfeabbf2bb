// Framebuffer regression tests: each stream NAME.dff or NAME.gxs, and the program of each
// NAME.gxtest, against the goldens in NAME/.
#pragma once

#include "analysis/compare/diff.hpp"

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
  std::filesystem::path golden;  ///< Empty if the fault is the stream's.
  std::string cause;
  std::vector<std::string> draws{};  ///< Those that last wrote the differing pixels, most first.
  Illustration images{};
  std::vector<std::string> printed{};  ///< The last lines of a program that has gone wrong.

  /// The golden's file name and the cause.
  std::string summary() const;
};

struct GoldenChange {
  enum class Kind : u8 { created, updated, removed };

  Kind kind{};
  std::filesystem::path golden;
};

struct StreamResult {
  std::filesystem::path stream;
  std::size_t frames = 0;  ///< How many were compared.
  double seconds = 0;
  std::vector<Mismatch> mismatches{};
  std::vector<GoldenChange> changes{};

  bool passed() const { return mismatches.empty(); }
};

/// The streams in these folders and below, and any that are named outright: sorted, each once.
std::vector<std::filesystem::path> find_streams(std::span<const std::filesystem::path> places);

/// Tests streams in parallel, and returns their results in the order given. `on_result` is called
/// as each ends, on any thread but one call at a time.
std::vector<StreamResult> run_suite(std::span<const std::filesystem::path> streams,
                                    const SuiteOptions& options,
                                    const std::function<void(const StreamResult&)>& on_result = {});

/// A line for each mismatch, up to `limit` of them, each followed by its draws
/// or by what the program printed.
std::vector<std::string> describe_mismatches(const StreamResult& result, std::size_t limit);
std::string junit_report(std::span<const StreamResult> results);
/// One page that needs no other file.
std::string html_report(std::span<const StreamResult> results);

}  // namespace vaquita::cli
