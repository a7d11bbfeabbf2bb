#include <fmt/format.h>

#include <cstring>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>

#include "stream/dff_limits.hpp"
#include "stream/files/dff_format.hpp"
#include "stream/files/opening.hpp"

namespace vaquita {
namespace dff {
namespace {

class Reader final : public DffSource {
 public:
  explicit Reader(InputFile file) : file_(std::move(file)) {
    read_header();
    read_console();
    read_registers();
    read_tmem();
    if (extended() && header_.frames.count > 0) read_prelude();
  }

  std::string name() const override { return file_.name; }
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
    Frame frame{slice(record.commands, 1, "the commands"), read_updates(record)};
    if (extended()) remove_additions(frame, record.additions);
    const u32 skipped = frame_ == 0U ? prelude_size_ : 0;
    if (skipped > frame.commands.size()) fail(record.additions.offset, "an addition is corrupt");
    frame.commands = frame.commands.slice(skipped, frame.commands.size() - skipped);
    for (MemoryUpdate& update : frame.updates)
      update.position -= std::min(update.position, skipped);
    return frame;
  }

 private:
  [[noreturn]] void fail(u64 offset, const std::string& cause) const {
    const std::string frame = frame_ ? fmt::format("frame {}, ", *frame_) : "";
    throw Error(fmt::format("{}: {}offset {:#x}: {}", file_.name, frame, offset, cause));
  }

  void check_limit(u64 offset, u64 count, u64 limit, const char* what) const {
    if (count > limit) fail(offset, fmt::format("{} {}; the limit is {}", count, what, limit));
  }

  FileRange range_of(Section section, std::size_t element_size, const char* what) const {
    const u64 size = u64{section.count} * element_size;
    if (size == 0) return {};
    if (section.offset > file_.size() || size > file_.size() - section.offset) {
      fail(section.offset,
           fmt::format("the file ends at {:#x}, before the end of {} ({} bytes); it is "
                       "truncated or corrupt",
                       file_.size(), what, size));
    }
    return {section.offset, size};
  }

  SharedBytes slice(Section section, std::size_t element_size, const char* what) const {
    return file_.read(range_of(section, element_size, what));
  }

  template <class Record>
  std::vector<Record> records_in(Section section, const char* what) const {
    const SharedBytes bytes = slice(section, sizeof(Record), what);
    std::vector<Record> records(section.count);
    std::ranges::copy(bytes.span(), reinterpret_cast<u8*>(records.data()));
    return records;
  }

  template <class Record>
  Record record_at(u64 offset, const char* what) const {
    return records_in<Record>({offset, 1}, what).front();
  }

  FrameRecord frame_record(u32 frame) const {
    return record_at<FrameRecord>(header_.frames.offset + u64{frame} * sizeof(FrameRecord),
                                  "the frame list");
  }

  bool extended() const { return header_.extension.tag == Extension::expected_tag; }

  void read_header() {
    const SharedBytes head = file_.head();
    if (head.empty()) fail(0, "the file is empty");
    if (!is_dff(head)) fail(0, "not a FIFO log (.dff), which starts with F0 F1 01 0D");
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
  UpdateRecord clip_to_bank(UpdateRecord record) const {
    const u32 bank = record.address & Memory::mem2_address;
    const u32 mem2_size = start_.console == Console::wii ? start_.memory_size.mem2 : 0;
    const u32 bank_size = bank == 0 ? start_.memory_size.mem1 : mem2_size;
    const u32 offset = std::min(record.address & (std::bit_ceil(bank_size) - 1), bank_size);
    record.address = bank | offset;
    record.data.count = std::min(u32{record.data.count}, bank_size - offset);
    return record;
  }

  std::vector<MemoryUpdate> read_updates(const FrameRecord& frame) const {
    const Section list = frame.updates;
    check_limit(list.offset, list.count, max_updates_per_frame, "memory updates");
    std::vector<MemoryUpdate> updates;
    std::vector<FileRange> ranges;
    u32 position = 0;
    u64 total = 0;
    u64 offset = list.offset;
    for (const auto& whole : records_in<UpdateRecord>(list, "the list of memory updates")) {
      FileRange range = range_of(whole.data, 1, "a memory update");
      const UpdateRecord record = clip_to_bank(whole);
      range.size = record.data.count;
      check_limit(offset, total += range.size, max_update_bytes_per_frame,
                  "bytes of memory updates");
      offset += sizeof record;
      // Dolphin applies the updates in the order of the list, whatever their positions say, and
      // never applies one that lies at the very end of the frame.
      position = std::max(position, u32{record.position});
      if (position >= frame.commands.count || range.size == 0) continue;
      updates.push_back({position, record.address, record.kind, {}});
      ranges.push_back(range);
    }
    std::vector<SharedBytes> data = file_.read(ranges);
    for (std::size_t index = 0; index < data.size(); ++index)
      updates[index].data = std::move(data[index]);
    return updates;
  }

  void remove_additions(Frame& frame, Section list) const {
    if (list.count == 0) return;
    const ByteSpan stored = frame.commands;
    std::vector<u8> commands;
    commands.reserve(stored.size());
    std::size_t taken = 0;
    auto update = frame.updates.begin();
    // Keeps the commands and updates that lie before `end`.
    const auto keep_up_to = [&](std::size_t end) {
      for (; update != frame.updates.end() && update->position <= end; ++update) {
        const std::size_t into_part = update->position - std::min<u64>(update->position, taken);
        update->position = static_cast<u32>(commands.size() + into_part);
      }
      commands.insert(commands.end(), stored.data() + taken, stored.data() + end);
    };
    for (const Addition addition : records_in<Addition>(list, "the list of additions")) {
      const u64 end = u64{addition.position} + addition.size;
      if (addition.position < taken || end > stored.size())
        fail(list.offset, "an addition is corrupt");
      keep_up_to(addition.position);
      taken = end;
    }
    keep_up_to(stored.size());
    frame.commands = SharedBytes(std::move(commands));
  }

  InputFile file_;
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

std::unique_ptr<DffSource> open_dff(InputFile file) {
  return std::make_unique<dff::Reader>(std::move(file));
}

std::unique_ptr<DffSource> open_dff(SharedBytes bytes, std::string name) {
  return open_dff(InputFile(std::move(bytes), std::move(name)));
}

std::unique_ptr<DffSource> open_dff(const std::filesystem::path& path) {
  return open_dff(InputFile(path));
}

}  // namespace vaquita
