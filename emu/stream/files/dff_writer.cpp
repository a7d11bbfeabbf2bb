#include <fmt/format.h>

#include <cstring>
#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>

#include "stream/files/dff_format.hpp"
#include "stream/files/dff_limits.hpp"

namespace vaquita {
namespace dff {
namespace {

constexpr u32 fifo_size = 0x4'0000;

/// Dolphin feeds commands to the GPU through a ring buffer in main memory. This finds the highest
/// place for it that none of the capture's updates and copies use.
u32 find_room_for_fifo(const Capture& capture) {
  std::vector<bool> taken(capture.start.memory_size.mem1 / fifo_size);
  const auto take = [&](u32 address, std::size_t size) {
    const std::size_t start = address % (2 * Memory::largest_bank);
    const std::size_t end = std::min(start + size, taken.size() * fifo_size);
    for (auto block = start / fifo_size; block * fifo_size < end; ++block) taken[block] = true;
  };
  Decoder decoder(capture.start.registers);
  for (const Frame& frame : capture.frames) {
    for (const MemoryUpdate& update : frame.updates) take(update.address, update.data.size());
    decoder.scan(frame.commands, [&](const Command& command, std::size_t, bool) {
      const auto* load = command.as<command::LoadBp>();
      if (load == nullptr || load->address != bp::Copy::slot.base) return;
      const CopyPlan copy(decoder.registers());
      take(copy.address, copy.extent());
    });
  }
  const auto highest = std::find(taken.rbegin(), taken.rend(), false);
  return highest == taken.rend() ? 0 : static_cast<u32>(taken.rend() - highest - 1) * fifo_size;
}

class Writer {
 public:
  std::vector<u8> write(const Capture& capture) && {
    if (capture.frames.size() > max_frames) {
      throw Error(fmt::format("a capture may have at most {} frames", max_frames));
    }
    file_.resize(sizeof header_);
    write_start(capture.start);
    fifo_start_ = find_room_for_fifo(capture);
    // The list comes first, so that a truncated copy of the file still has its early frames.
    header_.frames = append(std::vector<FrameRecord>(capture.frames.size()));
    std::vector<u8> prelude = make_prelude(capture.start.registers);
    header_.extension.prelude_size = static_cast<u32>(prelude.size());
    u64 slot = header_.frames.offset;
    for (const Frame& frame : capture.frames) {
      patch(slot, write_frame(frame, prelude));
      slot += sizeof(FrameRecord);
      prelude.clear();
    }
    patch(0, header_);
    return std::move(file_);
  }

 private:
  Section append(const auto& elements) {
    const ByteSpan bytes(reinterpret_cast<const u8*>(elements.data()),
                         std::span(elements).size_bytes());
    if (file_.size() + bytes.size() > max_file_size)
      throw Error("a capture may take at most 4 GiB");
    const Section section{file_.size(), static_cast<u32>(elements.size())};
    file_.insert(file_.end(), bytes.begin(), bytes.end());
    return section;
  }

  void patch(u64 offset, const auto& record) {
    std::memcpy(&file_[offset], &record, sizeof record);
  }

  void write_start(const StartState& start) {
    header_.magic = magic;
    // From version 4 on, Dolphin reads a whole TMEM image whatever its size is said to be. Writing
    // an older version where it will do saves that megabyte.
    const bool retail = start.memory_size == MemorySize{};
    const bool plain = retail && is_blank(start.tmem);
    header_.version = plain ? first_with_tmem - 1 : first_with_memory_size;
    if (start.updates_spare_copies) header_.version = first_with_clean_copies - 1;
    header_.oldest_reader = retail ? 1 : first_with_memory_size;
    header_.flags = start.console == Console::wii ? wii_flag : 0;
    header_.mem1_size = start.memory_size.mem1;
    header_.mem2_size = start.memory_size.mem2;
    header_.extension.tag = Extension::expected_tag;

    const std::span xf_words(start.registers.xf);
    header_.bp = append(start.registers.bp);
    header_.cp = append(start.registers.cp);
    header_.xf_memory = append(xf_words.first(xf::first_register));
    header_.xf_registers = append(xf_words.subspan(xf::first_register));
    if (plain) return;
    header_.tmem = append(tmem_for_dolphin(start.tmem, start.registers));
    header_.extension.exact_tmem = append(ByteSpan(start.tmem));
  }

  FrameRecord write_frame(const Frame& frame, ByteSpan prelude) {
    FrameRecord record{.commands = append(prelude),
                       .fifo_start = fifo_start_,
                       .fifo_end = fifo_start_ + fifo_size - line_size,
                       .updates = {}};
    record.commands.count += append(ByteSpan(frame.commands)).count;

    // Dolphin would skip an update at the very end of a frame, so that one opens the next.
    std::vector<UpdateRecord> updates = std::exchange(postponed_, {});
    for (const MemoryUpdate& update : frame.updates) {
      const bool inside = update.position < frame.commands.size();
      const auto position = static_cast<u32>(inside ? update.position + prelude.size() : 0);
      (inside ? updates : postponed_)
          .push_back({position, update.address, append(ByteSpan(update.data)), update.kind});
    }
    record.updates = append(updates);
    return record;
  }

  Header header_;
  u32 fifo_start_ = 0;
  std::vector<u8> file_;
  std::vector<UpdateRecord> postponed_;
};

}  // namespace
}  // namespace dff

std::vector<u8> encode_dff(const Capture& capture) { return dff::Writer().write(capture); }

void save(const Capture& capture, const std::filesystem::path& path) {
  write_file(path, encode_dff(capture));
}

}  // namespace vaquita
