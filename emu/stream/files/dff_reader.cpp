#include <fmt/format.h>

#include <cstring>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>

#include "stream/files/dff_format.hpp"
#include "stream/files/dff_limits.hpp"

namespace vaquita {
namespace dff {
namespace {

class Reader final : public DffSource {
 public:
  Reader(SharedBytes file, std::string name) : file_(std::move(file)), name_(std::move(name)) {
    read_header();
    read_console();
    read_registers();
    read_tmem();
    if (extended() && header_.frames.count > 0) read_prelude();
  }

  std::string name() const override { return name_; }
  const StartState& start() const override { return start_; }
  std::optional<std::size_t> frame_count() const override { return u32{header_.frames.count}; }
  void rewind() override { next_ = 0; }
  u32 version() const override { return header_.version; }
  std::string game_id() const override {
    if (header_.version < first_with_game_id) return {};
    return {header_.game_id.cbegin(), std::ranges::find(header_.game_id, '\0')};
  }

  std::optional<Frame> next() override {
    if (next_ == header_.frames.count) return {};
    frame_ = next_++;
    const FrameRecord record = frame_record(*frame_);
    const SharedBytes commands = slice(record.commands, 1, "the commands");
    const u32 skipped = frame_ == 0U ? prelude_size_ : 0;
    Frame frame{commands.slice(skipped, commands.size() - skipped), read_updates(record)};
    for (MemoryUpdate& update : frame.updates)
      update.position -= std::min(update.position, skipped);
    return frame;
  }

 private:
  [[noreturn]] void fail(u64 offset, const std::string& cause) const {
    const std::string frame = frame_ ? fmt::format("frame {}, ", *frame_) : "";
    throw Error(fmt::format("{}: {}offset {:#x}: {}", name_, frame, offset, cause));
  }

  void check_limit(u64 offset, u64 count, u64 limit, const char* what) const {
    if (count > limit) fail(offset, fmt::format("{} {}; the limit is {}", count, what, limit));
  }

  SharedBytes slice(Section section, std::size_t element_size, const char* what) const {
    const u64 size = u64{section.count} * element_size;
    if (size == 0) return {};
    if (section.offset > file_.size() || size > file_.size() - section.offset) {
      fail(section.offset,
           fmt::format("the file ends at {:#x}, before the end of {} ({} bytes); it is "
                       "truncated or corrupt",
                       file_.size(), what, size));
    }
    return file_.slice(section.offset, size);
  }

  template <class Record>
  Record record_at(u64 offset, const char* what) const {
    Record record;
    const SharedBytes bytes = slice({offset, 1}, sizeof record, what);
    std::memcpy(&record, bytes.span().data(), sizeof record);
    return record;
  }

  FrameRecord frame_record(u32 frame) const {
    return record_at<FrameRecord>(header_.frames.offset + u64{frame} * sizeof(FrameRecord),
                                  "the frame list");
  }

  bool extended() const { return header_.extension.tag == Extension::expected_tag; }

  void read_header() {
    if (file_.empty()) fail(0, "the file is empty");
    if (!is_dff(file_)) fail(0, "not a FIFO log (.dff), which starts with F0 F1 01 0D");
    header_ = record_at<Header>(0, "the header");
    if (header_.oldest_reader > newest_version) {
      fail(offsetof(Header, oldest_reader),
           fmt::format("it needs a reader of version {}, and this one knows 1 to {}",
                       u32{header_.oldest_reader}, newest_version));
    }
    check_limit(offsetof(Header, frames), header_.frames.count, max_frames, "frames");
    if (header_.frames.count > 0) frame_record(0);
  }

  void read_console() {
    start_.console = (header_.flags & wii_flag) != 0 ? Console::wii : Console::gamecube;
    start_.updates_spare_copies = header_.version < first_with_clean_copies;
    if (header_.version < first_with_memory_size && !extended()) return;
    const MemorySize size{header_.mem1_size, header_.mem2_size};
    if (size.mem1 == 0 || std::max(size.mem1, size.mem2) > Memory::largest_bank) {
      fail(offsetof(Header, mem1_size),
           fmt::format("memory banks of {} and {} bytes are impossible", size.mem1, size.mem2));
    }
    start_.memory_size = size;
  }

  void read_words(Section section, std::span<u32> words, const char* what) const {
    section.count = std::min(u32{section.count}, static_cast<u32>(words.size()));
    const SharedBytes bytes = slice(section, sizeof(u32), what);
    std::ranges::copy(bytes.span(), reinterpret_cast<u8*>(words.data()));
  }

  void read_registers() {
    Registers snapshot;
    const std::span xf_words(snapshot.xf);
    read_words(header_.bp, snapshot.bp, "the BP registers");
    read_words(header_.cp, snapshot.cp, "the CP registers");
    read_words(header_.xf_memory, xf_words.first(xf::first_register), "the XF memory");
    read_words(header_.xf_registers, xf_words.subspan(xf::first_register), "the XF registers");
    start_.registers = replay_snapshot(snapshot);
  }

  void read_tmem() {
    if (header_.version < first_with_tmem && !extended()) return;
    Section section = extended() ? header_.extension.exact_tmem : header_.tmem;
    section.count = std::min(u32{section.count}, tmem_size);
    const SharedBytes tmem = slice(section, 1, "the texture memory");
    if (is_blank(tmem)) return;
    start_.tmem = extended() && tmem.size() == tmem_size
                      ? tmem
                      : SharedBytes(tmem_for_console(tmem, start_.registers));
  }

  void read_prelude() {
    Section prelude = frame_record(0).commands;
    prelude.count = std::min(u32{prelude.count}, u32{header_.extension.prelude_size});
    const SharedBytes commands = slice(prelude, 1, "the commands");
    Decoder decoder(start_.registers);
    prelude_size_ =
        static_cast<u32>(decoder.scan(commands, [](const Command&, std::size_t, bool) {}));
    start_.registers = decoder.registers();
  }

  /// Dolphin wraps addresses at the next power of two, so an update may overhang its bank.
  MemoryUpdate clip_to_bank(const UpdateRecord& record, const SharedBytes& data) const {
    const u32 bank = record.address & Memory::mem2_address;
    const u32 mem2_size = start_.console == Console::wii ? start_.memory_size.mem2 : 0;
    const u32 bank_size = bank == 0 ? start_.memory_size.mem1 : mem2_size;
    const u32 offset = std::min(record.address & (std::bit_ceil(bank_size) - 1), bank_size);
    return {record.position, bank | offset, record.kind,
            data.slice(0, std::min<std::size_t>(data.size(), bank_size - offset))};
  }

  std::vector<MemoryUpdate> read_updates(const FrameRecord& frame) const {
    const Section list = frame.updates;
    check_limit(list.offset, list.count, max_updates_per_frame, "memory updates");
    std::vector<MemoryUpdate> updates;
    u32 position = 0;
    u64 total = 0;
    for (u32 index = 0; index < list.count; ++index) {
      const u64 offset = list.offset + u64{index} * sizeof(UpdateRecord);
      const auto record = record_at<UpdateRecord>(offset, "the list of memory updates");
      MemoryUpdate update = clip_to_bank(record, slice(record.data, 1, "a memory update"));
      check_limit(offset, total += update.data.size(), max_update_bytes_per_frame,
                  "bytes of memory updates");
      // Dolphin applies the updates in the order of the list, whatever their positions say, and
      // never applies one that lies at the very end of the frame.
      update.position = position = std::max(position, update.position);
      if (position < frame.commands.count && !update.data.empty()) {
        updates.push_back(std::move(update));
      }
    }
    return updates;
  }

  SharedBytes file_;
  std::string name_;
  Header header_;
  StartState start_;
  u32 prelude_size_ = 0;
  u32 next_ = 0;
  std::optional<u32> frame_;  ///< The frame that is being read, for error messages.
};

}  // namespace
}  // namespace dff

bool is_dff(ByteSpan bytes) {
  return bytes.size() >= sizeof dff::magic &&
         std::memcmp(bytes.data(), &dff::magic, sizeof dff::magic) == 0;
}

std::unique_ptr<DffSource> open_dff(SharedBytes bytes, std::string name) {
  return std::make_unique<dff::Reader>(std::move(bytes), std::move(name));
}

std::unique_ptr<DffSource> open_dff(const std::filesystem::path& path) {
  return open_dff(read_file(path), path);
}

}  // namespace vaquita
