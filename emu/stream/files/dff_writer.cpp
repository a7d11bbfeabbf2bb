#include "stream/files/dff_writer.hpp"

#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>

#include "base/require.hpp"
#include "stream/dff_limits.hpp"

namespace vaquita {
namespace dff {
namespace {

ByteSpan bytes_of(const auto& elements) {
  return {reinterpret_cast<const u8*>(elements.data()), std::span(elements).size_bytes()};
}

void check_frame_count(std::size_t count) {
  require(count <= max_frames, "a capture may have at most {} frames", max_frames);
}

}  // namespace

Section Writer::append(const auto& elements) {
  const ByteSpan bytes = bytes_of(elements);
  require(size_ + bytes.size() <= max_file_size, "a capture may take at most 4 GiB");
  growth_.tail.insert(growth_.tail.end(), bytes.begin(), bytes.end());
  return {std::exchange(size_, size_ + bytes.size()), static_cast<u32>(elements.size())};
}

void Writer::patch(u64 offset, const auto& records) {
  const ByteSpan bytes = bytes_of(records);
  growth_.patches.push_back({offset, {bytes.begin(), bytes.end()}});
}

Writer::Writer(const StartState& start, std::size_t expected_frames)
    : fixes_(start), prelude_(make_prelude(start.registers)) {
  check_frame_count(expected_frames);
  append(std::span(&header_, 1));
  write_start(start);
  header_.extension.prelude_size = static_cast<u32>(prelude_.size());
  // The list comes first, so that a truncated copy of the file still has its early frames.
  move_list(expected_frames);
}

void Writer::write_start(const StartState& start) {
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

void Writer::move_list(std::size_t room) {
  header_.frames.offset = append(std::vector<FrameRecord>(room)).offset;
  room_in_list_ = room;
  listed_frames_ = 0;
}

void Writer::add(const Frame& frame) {
  check_frame_count(frames_.size() + 1);
  const StoredCommands stored = fixes_.store(frame, std::exchange(prelude_, {}));
  FrameRecord record{.commands = append(stored.bytes), .updates = {}};
  if (!stored.additions.empty()) record.additions = append(stored.additions);

  // Dolphin would skip an update at the very end of a frame, so that one opens the next.
  std::vector<UpdateRecord> updates = std::exchange(postponed_, {});
  for (std::size_t index = 0; index < frame.updates.size(); ++index) {
    const MemoryUpdate& update = frame.updates[index];
    const bool inside = index < stored.update_positions.size();
    (inside ? updates : postponed_)
        .push_back({inside ? stored.update_positions[index] : 0, update.address,
                    append(ByteSpan(update.data)), update.kind});
  }
  require(updates.size() <= max_updates_per_frame,
          "a frame of a capture may have at most {} memory updates", max_updates_per_frame);
  record.updates = append(updates);

  if (frames_.size() == room_in_list_) move_list(2 * room_in_list_ + 1);
  frames_.push_back(record);
}

FileGrowth Writer::take() {
  // All frames use one ring, so the earlier ones change too if it has had to move.
  const u32 fifo_start = fixes_.room_for_fifo();
  if (!frames_.empty() && frames_.front().fifo_start != fifo_start) listed_frames_ = 0;
  const std::span unlisted = std::span(frames_).subspan(listed_frames_);
  for (FrameRecord& record : unlisted) {
    record.fifo_start = fifo_start;
    record.fifo_end = fifo_start + DolphinFixes::fifo_size - line_size;
  }
  patch(header_.frames.offset + listed_frames_ * sizeof(FrameRecord), unlisted);
  listed_frames_ = frames_.size();

  // The header comes last, since it is what makes the new frames a part of the file.
  header_.frames.count = static_cast<u32>(frames_.size());
  patch(0, std::span(&header_, 1));
  return std::exchange(growth_, {});
}

}  // namespace dff

std::vector<u8> encode_dff(const Capture& capture) {
  dff::Writer writer(capture.start, capture.frames.size());
  for (const Frame& frame : capture.frames) writer.add(frame);
  FileGrowth growth = writer.take();
  std::vector<u8> file = std::exchange(growth.tail, {});
  growth.apply_to(file);
  return file;
}

void save(const Capture& capture, const std::filesystem::path& path) {
  write_file(path, encode_dff(capture));
}

}  // namespace vaquita
