#include "ogc/bridge/mirrors.hpp"

#include <fmt/format.h>

#include <utility>
#include <vaquita/base/error.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "ogc/linux/heap.hpp"
#include "ogc/linux/page_traps.hpp"

namespace vaquita::ogc {
namespace {

/// A sprite sheet is read by thousands of draws in a frame. Once this much of one has been
/// compared, it is taken to stay the same until it is flushed or the GPU is waited for.
constexpr std::size_t comparison_budget = 1 << 20;
/// Elements nearer than this share an update.
constexpr u32 longest_gap = 256;

}  // namespace

Mirrors::Placement Mirrors::read(const Read& read) {
  const HostArray& array = read.array;
  const u32 highest = *std::ranges::max_element(read.indices);
  Mirror& mirror = find(array, highest + 1);
  Placement placement{.address = mirror.address, .updates = {}};
  placement.earlier_address = std::exchange(mirror.earlier_address, {});
  const bool read_before = mirror.epoch != never;
  if (std::exchange(mirror.epoch, epoch_) != epoch_) {
    in_flight_.push_back(&mirror);
    mirror.bytes_compared = 0;
    mirror.highest_read = 0;
  }
  mirror.highest_read = std::max(mirror.highest_read, highest);
  mirror.judged = std::min(read.judged, array.size);
  const hazards::BufferAccess reader = access_of(read.use, mirror.up_to(highest), read.site);
  const hazards::BufferAccess earlier_reader = std::exchange(mirror.reader, reader);
  if (array.stride == 0 && mirror.last_read[0] == epoch_) {
    if (mirror.bytes_compared > comparison_budget || is_trapped(mirror.up_to(0))) return placement;
    mirror.bytes_compared += array.size;
  }

  const LiftedTraps lifted(mirror.up_to(highest));
  std::vector<u32> stale;
  for (const u32 index : read.indices) {
    if (mirror.last_read[index] == pending) continue;
    const Epoch last_read = std::exchange(mirror.last_read[index], epoch_);
    const ByteSpan element(array.data + std::size_t{index} * array.stride, array.size);
    if (last_read != never && matches(mirror, index, element)) continue;
    const ByteSpan judged = element.first(mirror.judged);
    if (last_read == epoch_ && !matches(mirror, index, judged))
      rules_.report_early_change(earlier_reader);
    if (!host_.is_flushed(array.data, judged)) rules_.report_unflushed(reader);
    placement.extended |= last_read == never && read_before;
    placement.changed |= last_read != never;
    mirror.last_read[index] = pending;
    stale.push_back(index);
  }
  for (const u32 index : stale) mirror.last_read[index] = epoch_;
  placement.updates = updates(mirror, stale, read.kind);
  return placement;
}

u32 Mirrors::place_for_writing(const HostArray& array, bool whole) {
  Mirror& mirror = find(array, 1);
  if (whole) mirror.last_read[0] = long_ago;
  return mirror.address;
}

/// `element` may be only the first bytes of one.
bool Mirrors::matches(const Mirror& mirror, u32 index, ByteSpan element) const {
  const HostArray& array = mirror.array;
  const u8* copy = memory_.from(mirror.address + index * array.stride).data();
  if (array.word == 1) return std::equal(element.begin(), element.end(), copy);
  for (std::size_t offset = 0; offset < element.size(); ++offset) {
    if (copy[exchanged_offset(offset, array.size, array.word)] != element[offset]) return false;
  }
  return true;
}

/// Only elements are copied. What lies between them may be pointers or uninitialised, and would
/// make one recording differ from the next.
std::vector<MemoryUpdate> Mirrors::updates(const Mirror& mirror, std::vector<u32>& indices,
                                           UpdateKind kind) const {
  const HostArray& array = mirror.array;
  std::ranges::sort(indices);
  std::vector<MemoryUpdate> result;
  for (auto first = indices.begin(); first != indices.end();) {
    auto last = first;
    while (last + 1 != indices.end() && (last[1] - last[0]) * array.stride < longest_gap) ++last;
    const u32 start = *first * array.stride;
    std::vector<u8> bytes(*last * array.stride + array.size - start);
    memory_.read(mirror.address + start, bytes);
    for (; first <= last; ++first) {
      const u32 offset = *first * array.stride;
      copy_words({array.data + offset, array.size}, bytes.data() + (offset - start), array.word);
    }
    for (u32 added = 0; added < array.padding; ++added)
      bytes.push_back(array.repeated == 0 ? 0 : bytes[bytes.size() - array.repeated]);
    result.push_back({0, mirror.address + start, kind, SharedBytes(std::move(bytes))});
  }
  return result;
}

Mirrors::Mirror& Mirrors::find(const HostArray& array, u32 elements) {
  const auto known = mirrors_.find(array);
  // Whether the host's allocator uses an address again depends on all else in the process. A new
  // block therefore always gets a new mirror, so that two recordings have the same addresses.
  const u64 heap_block = find_heap_block(array.data).value_or(hazards::HeapBlock{}).number;
  std::optional<u32> earlier_address;
  if (known != mirrors_.end()) {
    Mirror& earlier = known->second;
    if (earlier.heap_block == heap_block && earlier.last_read.size() >= elements) return earlier;
    if (earlier.heap_block != heap_block) {
      if (earlier.epoch == epoch_ && changed_in_flight(earlier))
        rules_.report_early_change(earlier.reader);
      earlier_address = earlier.address;
    }
  }
  // An array's length shows only in its indices, so it moves when it outgrows its place.
  const u32 room = array.stride == 0 ? elements : std::max(std::bit_ceil(elements), 256U);
  Mirror mirror{.array = array, .last_read = std::vector<Epoch>(room, never)};
  mirror.heap_block = heap_block;
  mirror.earlier_address = earlier_address;
  mirror.address = allocate(mirror.up_to(room - 1).size() + array.padding);
  return mirrors_.insert_or_assign(array, std::move(mirror)).first->second;
}

u32 Mirrors::allocate(std::size_t size) {
  if (size > memory_.size().mem2) {
    throw Error(fmt::format("a buffer of {} bytes does not fit in a console's memory", size));
  }
  if (!memory_.contains(free_address_, size) && free_address_ >= Memory::mem2_address) forget();
  if (!memory_.contains(free_address_, size)) free_address_ = Memory::mem2_address;
  const auto lines = static_cast<u32>((size + line_size - 1) / line_size);
  return std::exchange(free_address_, free_address_ + lines * line_size);
}

void Mirrors::forget() {
  mirrors_.clear();
  in_flight_.clear();
  free_address_ = first_address;
  ++generation_;
}

void Mirrors::note_flush(ByteSpan bytes) {
  for (Mirror* mirror : in_flight_) {
    if (overlap(mirror->up_to(mirror->highest_read), bytes)) mirror->bytes_compared = 0;
  }
}

void Mirrors::note_gpu_write(ByteSpan bytes) {
  for (Mirror* mirror : in_flight_) {
    if (overlap(mirror->up_to(mirror->highest_read), bytes))
      std::ranges::replace(mirror->last_read, epoch_, long_ago);
  }
}

void Mirrors::note_gpu_finished() {
  for (const Mirror* mirror : std::exchange(in_flight_, {})) {
    if (changed_in_flight(*mirror)) rules_.report_early_change(mirror->reader);
  }
  ++epoch_;
}

bool Mirrors::changed_in_flight(const Mirror& mirror) {
  const ByteSpan bytes = mirror.up_to(mirror.highest_read);
  if (is_trapped(bytes)) return false;
  const LiftedTraps lifted(bytes);
  // The program may have freed the memory by now.
  scratch_.resize(std::max(scratch_.size(), bytes.size()));
  const std::size_t readable = copy_unowned(bytes.data(), {scratch_.data(), bytes.size()});
  for (u32 index = 0; index <= mirror.highest_read; ++index) {
    const std::size_t offset = std::size_t{index} * mirror.array.stride;
    if (offset + mirror.judged > readable) break;
    if (mirror.last_read[index] == epoch_ &&
        !matches(mirror, index, ByteSpan(scratch_).subspan(offset, mirror.judged)))
      return true;
  }
  return false;
}

}  // namespace vaquita::ogc
