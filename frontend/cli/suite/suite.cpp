#include <fmt/format.h>

#include <atomic>
#include <future>
#include <map>
#include <set>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>

#include "cli/arguments/test_file.hpp"
#include "cli/suite/stream_test.hpp"

namespace vaquita::cli {
namespace {

/// Images are what makes a report large, so only this many mismatches keep theirs.
constexpr std::size_t illustrated_per_suite = 100;

class Suite {
 public:
  Suite(std::span<const std::filesystem::path> streams, SuiteOptions options,
        const std::function<void(const StreamResult&)>& on_result)
      : streams_(streams),
        options_(std::move(options)),
        on_result_(on_result),
        results_(streams.size()) {
    std::map<std::filesystem::path, std::vector<std::size_t>> by_folder;
    for (std::size_t index = 0; index < streams.size(); ++index) {
      std::vector<std::size_t>& group = by_folder[golden_folder(streams[index])];
      // A recording that was left beside a program's test must not write that test's goldens.
      group.insert(is_test_file(streams[index]) ? group.begin() : group.end(), index);
    }
    for (auto& entry : by_folder) groups_.push_back(std::move(entry.second));
  }

  std::vector<StreamResult> run() && {
    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    const unsigned threads = options_.gpu.threads != 0 ? options_.gpu.threads : cores;
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(threads, groups_.size()));
    options_.gpu.threads = threads / std::max(wanted, 1U);

    std::vector<std::future<void>> helpers;
    // If the system has no more threads, std::async leaves the work to this one.
    while (helpers.size() + 1 < wanted) helpers.push_back(std::async([this] { work(); }));
    work();
    for (std::future<void>& helper : helpers) helper.get();
    return std::move(results_);
  }

 private:
  void work() {
    try {
      for (std::size_t next = 0; (next = next_group_++) < groups_.size();) test(groups_[next]);
    } catch (...) {
      next_group_ = groups_.size();  // The other threads stop too.
      throw;
    }
  }

  /// NAME.dff and NAME.gxs share their goldens, so only the first may update them.
  void test(std::span<const std::size_t> group) {
    SuiteOptions options = options_;
    for (const std::size_t index : group) {
      results_[index] = test_stream(streams_[index], options);
      announce(results_[index]);
      options.update = false;
    }
  }

  void announce(StreamResult& result) {
    const std::scoped_lock lock(announcing_);
    for (Mismatch& mismatch : result.mismatches) {
      const bool has_images = !mismatch.images.actual.empty();
      if (has_images && ++illustrated_ > illustrated_per_suite) mismatch.images = {};
    }
    if (on_result_) on_result_(result);
  }

  std::span<const std::filesystem::path> streams_;
  SuiteOptions options_;
  const std::function<void(const StreamResult&)>& on_result_;
  std::vector<StreamResult> results_;
  std::vector<std::vector<std::size_t>> groups_;  ///< Of the streams that share goldens.
  std::atomic<std::size_t> next_group_ = 0;
  std::mutex announcing_;
  std::size_t illustrated_ = 0;
};

bool is_testable(const std::filesystem::path& path) {
  return has_stream_extension(path) || is_test_file(path);
}

void add_streams_in(const std::filesystem::path& folder, std::set<std::filesystem::path>& streams) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (!entry.is_directory()) {
      if (is_testable(entry.path())) streams.insert(entry.path());
    } else if (!entry.is_symlink()) {
      add_streams_in(entry.path(), streams);
    }
  }
}

}  // namespace

std::vector<std::filesystem::path> find_streams(std::span<const std::filesystem::path> places) {
  std::set<std::filesystem::path> found;
  std::set<std::filesystem::path> seen;
  std::vector<std::filesystem::path> streams;
  try {
    for (const std::filesystem::path& place : places) {
      if (is_testable(place) && std::filesystem::is_regular_file(place)) {
        found.insert(place);
      } else {
        add_streams_in(place, found);
      }
    }
    for (const std::filesystem::path& stream : found) {
      const auto folder =
          std::filesystem::canonical(std::filesystem::absolute(stream).parent_path());
      if (seen.insert(folder / stream.filename()).second) streams.push_back(stream);
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("{}: cannot read: {}", error.path1().string(), error.code().message()));
  }
  return streams;
}

std::vector<StreamResult> run_suite(std::span<const std::filesystem::path> streams,
                                    const SuiteOptions& options,
                                    const std::function<void(const StreamResult&)>& on_result) {
  return Suite(streams, options, on_result).run();
}

}  // namespace vaquita::cli
