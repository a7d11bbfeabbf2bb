#include "cli/suite/stream_test.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <map>
#include <set>
#include <vaquita/api/controls.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>
#include <vaquita/stream/png.hpp>

#include "analysis/compare/draw_log.hpp"
#include "base/file_system.hpp"
#include "base/format.hpp"
#include "base/names.hpp"
#include "cli/arguments/test_program.hpp"
#include "cli/suite/last_lines.hpp"
#include "stream/frame_range.hpp"

namespace vaquita::cli {
namespace {

constexpr std::size_t illustrated_per_stream = 3;

std::string_view golden_prefix(Dump dump) {
  return dump == Dump::display ? "frame" : name_of(dump);
}

/// The numbers of the goldens of one kind.
std::set<std::size_t> list_goldens(const std::filesystem::path& folder, Dump dump) {
  std::set<std::size_t> numbers;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    const std::string name = entry.path().filename();
    std::size_t number = 0;
    std::from_chars(&name[name.find('_') + 1], &name[name.size()], number);
    if (name == frame_file_name(number, golden_prefix(dump))) numbers.insert(number);
  }
  return numbers;
}

class StreamTest {
 public:
  StreamTest(StreamResult& result, const SuiteOptions& options, LastLines& printed)
      : result_(result),
        options_(options),
        printed_(printed),
        folder_(golden_folder(result.stream)) {
    for (const Dump dump : {Dump::display, Dump::color, Dump::depth}) {
      std::set<std::size_t> numbers = list_goldens(folder_, dump);
      if (options.only ? dump == options.only : dump == Dump::display || !numbers.empty()) {
        goldens_[dump] = std::move(numbers);
      }
    }
  }

  void run() {
    if (is_test_file(result_.stream)) test_.emplace(read_text(result_.stream), result_.stream);
    std::unique_ptr<Source> source = open();
    set_controls(*source, options_.settings);
    play(*source, false);
    // Tracking draws is slow, so only a stream whose pixels differ is played again for it.
    if (wants_blame_) {
      // An executable reports its hazards and its text only in its first run.
      if (source->is_live()) source = open();
      play(*source, true);
    }
    for (const auto& [dump, numbers] : goldens_) {
      for (const std::size_t number : numbers) {
        const bool is_spare = test_ ? !test_->names_frame(number) : number >= result_.frames;
        if (is_spare) handle_spare_golden(golden_path(dump, number));
      }
    }
  }

 private:
  std::unique_ptr<Source> open() {
    if (!test_) return open_stream(result_.stream);
    if (test_->has_rom) return test_->open_its_rom();
    printed_ = {};
    return open_test_program(*test_, [this](std::string_view text) { printed_.add(text); });
  }

  std::filesystem::path golden_path(Dump dump, std::size_t number) const {
    return folder_ / frame_file_name(number, golden_prefix(dump));
  }

  void play(Source& source, bool blame) {
    PlaybackOptions options{.gpu = options_.gpu, .writers = blame};
    for (const auto& kind : goldens_) options.keep(kind.first);
    result_.mismatches.clear();
    result_.frames = 0;

    Playback playback(borrow(source), options);
    std::optional<DrawLog> log;
    if (blame) log.emplace(playback);
    while (const std::optional<Picture> picture = playback.next()) {
      if (log) log->add_frame(*picture);
      if (test_ && !test_->names_frame(picture->number)) continue;
      ++result_.frames;
      for (const auto& kind : goldens_) check(*picture, kind.first, log);
      if (wants_blame_ && !blame) return;
      if (test_ && picture->number == test_->last_frame()) return;
    }
    if (test_) {
      throw Error(fmt::format("{}: it ended after {} frame{}, and the test needs frame {}",
                              source.name(), playback.count(), playback.count() == 1 ? "" : "s",
                              test_->last_frame()));
    }
    require_frame(playback, 0);
  }

  void check(const Picture& picture, Dump dump, const std::optional<DrawLog>& log) {
    const std::shared_ptr<const Image> image = picture.image(dump);
    const Image& actual = *image;
    const bool exists = goldens_.at(dump).contains(picture.number);
    Mismatch mismatch{golden_path(dump, picture.number),
                      "the golden is missing; --update writes it"};
    std::optional<Image> expected;
    std::optional<Comparison> comparison;
    try {
      if (exists) expected = load_png(mismatch.golden);
    } catch (const Error& error) {
      mismatch.cause = error.what();
    }
    if (expected) {
      comparison.emplace(*expected, actual, options_.tolerance, content_of(dump));
      if (comparison->matches()) return;
      mismatch.cause = comparison->summary();
    }

    if (options_.update) {
      make_folder(folder_);
      write_file(mismatch.golden, encode_png(actual));
      result_.changes.push_back(
          {exists ? GoldenChange::Kind::updated : GoldenChange::Kind::created, mismatch.golden});
      return;
    }
    const bool pixels_differ = comparison && comparison->differing() > 0;
    wants_blame_ |= pixels_differ;
    if (wants_blame_ && !log) return;
    if (pixels_differ) mismatch.draws = log->blame(comparison->errors(), picture.writers);
    if (options_.illustrate && result_.mismatches.size() < illustrated_per_stream) {
      mismatch.images.actual = encode_png(actual);
      if (expected) mismatch.images.expected = encode_png(*expected);
      if (pixels_differ) mismatch.images.heat_map = encode_png(comparison->heat_map(actual));
    }
    result_.mismatches.push_back(std::move(mismatch));
  }

  void handle_spare_golden(const std::filesystem::path& golden) {
    if (options_.update) {
      std::filesystem::remove(golden);
      result_.changes.push_back({GoldenChange::Kind::removed, golden});
    } else if (test_) {
      result_.mismatches.push_back(
          {golden, "the test does not name this frame; --update removes it"});
    } else {
      result_.mismatches.push_back(
          {golden, fmt::format("the stream ends at frame {}", result_.frames - 1)});
    }
  }

  StreamResult& result_;
  const SuiteOptions& options_;
  LastLines& printed_;
  std::filesystem::path folder_;
  std::optional<TestFile> test_;  ///< Nothing for a stream, which has all its frames compared.
  std::map<Dump, std::set<std::size_t>> goldens_;  ///< Of each kind that is checked.
  bool wants_blame_ = false;
};

}  // namespace

StreamResult test_stream(const std::filesystem::path& stream, const SuiteOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  StreamResult result{stream};
  LastLines printed;
  try {
    StreamTest(result, options, printed).run();
  } catch (const std::exception& error) {
    result.mismatches.push_back({.golden = {}, .cause = error.what(), .printed = printed.lines()});
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace vaquita::cli
