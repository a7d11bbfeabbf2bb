#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <set>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>

#include "cli/suite/stream_test.hpp"

namespace vaquita {
namespace regression {
namespace {

/// Images are what makes a report large, so only this many mismatches keep theirs.
constexpr std::size_t illustrated_per_suite = 100;

/// Lets workers have things done by the thread that serves it.
class Mailbox {
 public:
  /// Waits for the job, and throws what it throws.
  void call(std::function<void()> job) {
    std::packaged_task<void()> task(std::move(job));
    std::future<void> done = task.get_future();
    {
      const std::scoped_lock lock(mutex_);
      jobs_.push_back(std::move(task));
    }
    posted_.notify_one();
    done.get();
  }

  void serve_one() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [&] { return !jobs_.empty(); });
    std::packaged_task<void()> task = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    task();
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::packaged_task<void()>> jobs_;
};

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
      by_folder[golden_folder(streams[index])].push_back(index);
    }
    for (auto& entry : by_folder) groups_.push_back(std::move(entry.second));
  }

  std::vector<StreamResult> run() && {
    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    const unsigned threads = options_.gpu.threads != 0 ? options_.gpu.threads : cores;
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(threads, groups_.size()));
    options_.gpu.threads = threads / std::max(wanted, 1U);

    std::vector<std::future<void>> workers;
    try {
      while (workers.size() < wanted) {
        workers.push_back(std::async(std::launch::async, [this] { work(); }));
      }
    } catch (const std::system_error&) {
      if (workers.empty()) throw;  // Otherwise those that did start do it all.
    }
    while (retired_ < workers.size()) mailbox_.serve_one();
    for (std::future<void>& worker : workers) worker.get();
    if (error_) std::rethrow_exception(error_);
    return std::move(results_);
  }

 private:
  void work() {
    std::exception_ptr error;
    try {
      for (std::size_t next = 0; (next = next_group_++) < groups_.size();) test(groups_[next]);
    } catch (...) {
      error = std::current_exception();
      next_group_ = groups_.size();
    }
    mailbox_.call([&] {
      if (error) error_ = error;
      ++retired_;
    });
  }

  /// NAME.dff and NAME.gxs share their goldens, so only the first may update them.
  void test(std::span<const std::size_t> group) {
    const WriteFile write = [&](const std::filesystem::path& path, ByteSpan bytes) {
      mailbox_.call([&] { write_file(path, bytes); });
    };
    SuiteOptions options = options_;
    for (const std::size_t index : group) {
      results_[index] = test_stream(streams_[index], options, write);
      mailbox_.call([&] { announce(results_[index]); });
      options.update = false;
    }
  }

  void announce(StreamResult& result) {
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
  Mailbox mailbox_;

  // Only the serving thread touches these.
  std::size_t retired_ = 0;
  std::size_t illustrated_ = 0;
  std::exception_ptr error_;
};

void add_streams_in(const std::filesystem::path& folder, std::set<std::filesystem::path>& streams) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (!entry.is_directory()) {
      if (has_stream_extension(entry.path())) streams.insert(entry.path());
    } else if (!entry.is_symlink()) {
      add_streams_in(entry.path(), streams);
    }
  }
}

}  // namespace
}  // namespace regression

std::vector<std::filesystem::path> find_streams(std::span<const std::filesystem::path> places) {
  std::set<std::filesystem::path> found;
  std::set<std::filesystem::path> seen;
  std::vector<std::filesystem::path> streams;
  try {
    for (const std::filesystem::path& place : places) {
      if (has_stream_extension(place) && std::filesystem::is_regular_file(place)) {
        found.insert(place);
      } else {
        regression::add_streams_in(place, found);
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
  return regression::Suite(streams, options, on_result).run();
}

}  // namespace vaquita
