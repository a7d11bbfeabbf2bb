#include "stream/live/screen_log.hpp"

#include <cstring>
#include <map>
#include <utility>
#include <vaquita/stream/png.hpp>

#include "gx/frame_counter.hpp"
#include "stream/feed.hpp"

namespace vaquita {
namespace {

/// A PNG file follows each. The log never leaves the machine, so these are in its byte order.
struct LogHeader {
  u64 frame = 0;
  u64 is_scanned_out = 0;  ///< Otherwise it takes the place of a display copy's picture.
  u64 display_copies = 0;
  u64 png_size = 0;  ///< 0 if the picture is the same as the one before.
};

class LoggedRun final : public LiveSource {
 public:
  struct Entry {
    LogHeader header;
    FileRange png;
  };

  LoggedRun(std::unique_ptr<Source> capture, InputFile log)
      : capture_(std::move(capture)), log_(std::move(log)) {
    Entry entry{};
    for (u64 offset = 0; offset < log_.size(); offset += entry.header.png_size) {
      const SharedBytes header = take(offset, sizeof entry.header);
      std::memcpy(&entry.header, header.span().data(), sizeof entry.header);
      offset += sizeof entry.header;
      if (entry.header.png_size != 0) entry.png = {offset, entry.header.png_size};
      entries_[entry.header.frame] = entry;
    }
  }

  std::string name() const override { return capture_->name(); }
  const StartState& start() const override { return capture_->start(); }
  void set_controllers(const Controllers& /*controllers*/) override {}
  std::unique_ptr<Feed> run(const GpuOptions& options) override;

  /// Null if the log has nothing for this frame.
  const Entry* find(u64 frame) const {
    const auto found = entries_.find(frame);
    return found == entries_.end() ? nullptr : &found->second;
  }

  std::shared_ptr<const Image> picture(const Entry& entry) {
    if (std::exchange(decoded_offset_, entry.png.offset) != entry.png.offset || !decoded_) {
      const SharedBytes png = take(entry.png.offset, entry.png.size);
      decoded_ = std::make_shared<Image>(decode_png(png, name()));
    }
    return decoded_;
  }

 private:
  SharedBytes take(u64 offset, u64 size) const {
    if (offset + size > log_.size()) throw Error(name() + ": its pictures were cut short");
    return log_.read(FileRange{offset, size});
  }

  std::unique_ptr<Source> capture_;
  InputFile log_;
  std::map<u64, Entry> entries_;  ///< By frame.
  std::shared_ptr<const Image> decoded_;
  u64 decoded_offset_ = 0;
};

class LoggedRunFeed final : public Feed {
 public:
  LoggedRunFeed(LoggedRun& run, std::unique_ptr<Feed> capture)
      : run_(run), capture_(std::move(capture)) {}

  Player& player() override { return capture_->player(); }
  bool waits_for_screen() const override { return true; }

  std::shared_ptr<const Image> retouched_picture() const override {
    const LoggedRun::Entry* entry = run_.find(capture_->player().frames().count() - 1);
    return entry ? run_.picture(*entry) : nullptr;
  }

  /// Each frame takes one retrace, which gives a window its pace.
  Stop run(Recording* recording) override {
    if (stop_ == Stop::display_copy) return stop_ = Stop::shown;
    if (stop_ == Stop::shown || stop_ == Stop::scan_out) return stop_ = Stop::retrace;
    const LoggedRun::Entry* next = run_.find(player().frames().count());
    if (next && next->header.is_scanned_out != 0 && next->header.display_copies == copies_) {
      player().show(run_.picture(*next));
      return stop_ = Stop::scan_out;
    }
    stop_ = capture_->run(recording);
    if (stop_ == Stop::display_copy) ++copies_;
    return stop_;
  }

 private:
  LoggedRun& run_;
  std::unique_ptr<Feed> capture_;
  Stop stop_ = Stop::retrace;
  u64 copies_ = 0;
};

std::unique_ptr<Feed> LoggedRun::run(const GpuOptions& options) {
  return std::make_unique<LoggedRunFeed>(*this, capture_->run(options));
}

}  // namespace

ScreenLogWriter::ScreenLogWriter(const std::filesystem::path& path)
    : file_(path, OpenFile::Mode::write, path.string()) {
  if (file_.version().size != 0) throw Error(path.string() + ": a screen log must start empty");
}

void ScreenLogWriter::add(const Picture& picture, u64 display_copies) {
  if (!picture.scanned_out && !picture.retouched) return;
  const bool is_new = !previous_ || *previous_ != *picture.display;
  const std::vector<u8> png = is_new ? encode_png(*picture.display) : std::vector<u8>();
  const LogHeader header{picture.number, picture.scanned_out, display_copies, png.size()};
  file_.write({reinterpret_cast<const u8*>(&header), sizeof header});
  file_.write(png);
  previous_ = picture.display;
}

std::unique_ptr<Source> with_screen_log(std::unique_ptr<Source> capture, InputFile log) {
  if (log.size() == 0) return capture;
  return std::make_unique<LoggedRun>(std::move(capture), std::move(log));
}

}  // namespace vaquita
