#include <atomic>
#include <future>

#include "cli/suite/stream_test.hpp"

namespace vaquita::cli {
namespace {

/// Images are what makes a report large, so only this many mismatches keep theirs.
constexpr std::size_t illustrated_per_suite = 100;

class Suite {
 public:
  using OnResult = std::function<void(std::size_t, StreamResult)>;

  Suite(std::span<const FoundTest> tests, SuiteOptions options, const OnResult& on_result)
      : tests_(tests), options_(std::move(options)), on_result_(on_result) {}

  void run() {
    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    const unsigned threads = options_.gpu.threads != 0 ? options_.gpu.threads : cores;
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(threads, tests_.size()));
    options_.gpu.threads = threads / std::max(wanted, 1U);

    std::vector<std::future<void>> helpers;
    // If the system has no more threads, std::async leaves the work to this one.
    while (helpers.size() + 1 < wanted) helpers.push_back(std::async([this] { work(); }));
    work();
    for (std::future<void>& helper : helpers) helper.get();
  }

 private:
  void work() {
    try {
      for (std::size_t next = 0; (next = next_test_++) < tests_.size();)
        announce(next, run_test(tests_[next], options_));
    } catch (...) {
      next_test_ = tests_.size();  // The other threads stop too.
      throw;
    }
  }

  void announce(std::size_t index, StreamResult result) {
    const std::scoped_lock lock(announcing_);
    for (Mismatch& mismatch : result.mismatches) {
      const bool has_images = !mismatch.images.actual.empty();
      if (has_images && ++illustrated_ > illustrated_per_suite) mismatch.images = {};
    }
    on_result_(index, std::move(result));
  }

  std::span<const FoundTest> tests_;
  SuiteOptions options_;
  const OnResult& on_result_;
  std::atomic<std::size_t> next_test_ = 0;
  std::mutex announcing_;
  std::size_t illustrated_ = 0;
};

}  // namespace

void run_suite(std::span<const FoundTest> tests, const SuiteOptions& options,
               const std::function<void(std::size_t index, StreamResult result)>& on_result) {
  Suite(tests, options, on_result).run();
}

}  // namespace vaquita::cli
