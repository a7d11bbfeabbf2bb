#include "cli/suite/stream_test.hpp"

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <set>
#include <vaquita/api/controls.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>
#include <vaquita/stream/png.hpp>

#include "analysis/compare/draw_log.hpp"
#include "base/file_system.hpp"
#include "cli/arguments/test_program.hpp"
#include "cli/suite/last_lines.hpp"
#include "stream/files/plain_png.hpp"
#include "stream/frame_range.hpp"

namespace vaquita::cli {
namespace {

constexpr std::size_t illustrated_per_stream = 3;
constexpr std::size_t warnings_per_stream = 20;

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

class StreamTest {
 public:
  StreamTest(const FoundTest& found, const SuiteOptions& options, StreamResult& result,
             LastLines& printed)
      : found_(found),
        options_(options),
        result_(result),
        printed_(printed),
        folder_(golden_folder(found.path)) {
    goldens_[options.only.value_or(Dump::display)];
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, no_folder)) {
      const std::optional<Golden> golden = Golden::named(entry.path().filename().string());
      if (golden && golden->dump == options.only.value_or(golden->dump))
        goldens_[golden->dump].insert(golden->frame);
    }
  }

  void run() {
    if (!found_.shares_with.empty()) {
      warn(fmt::format("{} shares its goldens with {}", found_.path.string(),
                       found_.shares_with.string()));
    }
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
        if (is_spare) handle_spare_golden({dump, number});
      }
    }
  }

 private:
  std::unique_ptr<Source> open() {
    if (!test_) return open_stream(result_.stream);
    if (test_->has_rom) return test_->open_its_rom();
    printed_ = {};
    return open_test_program(
        *test_, [this](std::string_view text) { printed_.add(text); },
        [this](const std::string& message) { warn(message); });
  }

  /// A stream that is played again repeats its warnings.
  void warn(const std::string& message) {
    std::vector<std::string>& warnings = result_.warnings;
    if (warnings.size() > warnings_per_stream || std::ranges::count(warnings, message) != 0) return;
    warnings.push_back(warnings.size() < warnings_per_stream
                           ? message
                           : found_.path.string() + " has further warnings");
  }

  void play(Source& source, bool blame) {
    PlaybackOptions options{.gpu = options_.gpu, .writers = blame};
    for (const auto& kind : goldens_) options.keep(kind.first);
    result_.mismatches.clear();
    result_.further_mismatches = result_.frames = 0;

    Playback playback(borrow(source), options);
    std::set<Fault> met;
    playback.on_warning = [&](const Warning& warning) {
      if (met.insert(warning.fault).second) warn(warning.message);
    };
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
    const Golden golden{dump, picture.number};
    const std::filesystem::path path = result_.path_of(golden);
    const bool exists = goldens_.at(dump).contains(picture.number);
    Mismatch mismatch{golden, "the golden is missing; --update writes it"};
    std::optional<Image> expected;
    std::optional<Comparison> comparison;
    try {
      if (exists) {
        const SharedBytes file = read_file(path);
        if (png::was_encoded_from(file, actual)) return;
        expected = decode_png(file, path.string());
      }
    } catch (const Error& error) {
      mismatch.cause = without_prefix(error.what(), path.string() + ": ");
    }
    if (expected) {
      comparison.emplace(*expected, actual, options_.tolerance, content_of(dump));
      if (comparison->matches()) return;
      mismatch.cause = comparison->summary();
      mismatch.pixels = comparison->differing();
    }

    if (options_.update) {
      require_own(path);
      make_folder(folder_);
      write_file(path, encode_png(actual));
      result_.changes.push_back(
          {exists ? GoldenChange::Kind::updated : GoldenChange::Kind::created, golden});
      return;
    }
    wants_blame_ |= mismatch.pixels > 0;
    if ((wants_blame_ && !log) || !describes_next_mismatch()) return;
    if (mismatch.pixels > 0) mismatch.draws = log->blame(comparison->errors(), picture.writers);
    if (options_.illustrate && result_.mismatches.size() < illustrated_per_stream) {
      mismatch.images.actual = encode_png(actual);
      if (expected) mismatch.images.expected = encode_png(*expected);
      if (mismatch.pixels > 0) mismatch.images.heat_map = encode_png(comparison->heat_map(actual));
    }
    result_.mismatches.push_back(std::move(mismatch));
  }

  void handle_spare_golden(Golden golden) {
    if (options_.update) {
      require_own(result_.path_of(golden));
      std::filesystem::remove(result_.path_of(golden));
      result_.changes.push_back({GoldenChange::Kind::removed, golden});
    } else if (describes_next_mismatch()) {
      result_.mismatches.push_back(
          {golden, test_ ? "the test does not name this frame; --update removes it"
                         : fmt::format("the stream ends at frame {}", result_.frames - 1)});
    }
  }

  /// If not, it counts the mismatch.
  bool describes_next_mismatch() {
    if (result_.mismatches.size() < StreamResult::most_described) return true;
    ++result_.further_mismatches;
    return false;
  }

  /// Throws Error if changing the golden could change what another test expects.
  void require_own(const std::filesystem::path& golden) const {
    if (!found_.shares_with.empty()) {
      throw Error(
          fmt::format("--update leaves {} alone, since {} shares it; rename one of the tests",
                      folder_.string(), found_.shares_with.string()));
    }
    for (const std::filesystem::path& link : {folder_, golden}) {
      if (!is_link(link)) continue;
      throw Error(fmt::format("--update changes nothing through a link; replace {}, or update {}",
                              link.string(), describe_link_target(link)));
    }
  }

  const FoundTest& found_;
  const SuiteOptions& options_;
  StreamResult& result_;
  LastLines& printed_;
  std::filesystem::path folder_;
  std::optional<TestFile> test_;  ///< Nothing for a stream, which has all its frames compared.
  std::map<Dump, std::set<std::size_t>> goldens_;  ///< Of each kind that is checked.
  bool wants_blame_ = false;
};

}  // namespace

StreamResult run_test(const FoundTest& test, const SuiteOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  StreamResult result{test.path};
  LastLines printed;
  try {
    if (!test.defect.empty()) throw Error(test.defect);
    StreamTest(test, options, result, printed).run();
  } catch (const std::bad_alloc&) {
    result.out_of_memory = true;
    result.mismatches.push_back({{}, "out of memory"});
  } catch (const std::exception& error) {
    result.mismatches.push_back({.golden = {}, .cause = error.what(), .printed = printed.lines()});
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace vaquita::cli
