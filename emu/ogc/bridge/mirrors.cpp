#include "ogc/bridge/mirrors.hpp"

#include <fmt/format.h>

#include <utility>
#include <vaquita/base/error.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::ogc {
namespace {

static_assert(std::endian::native == std::endian::little);

/// A sprite sheet is read by thousands of draws in a frame. Once this much of one has been
/// compared, it is taken to stay the same until it is flushed or the GPU is waited for.
constexpr std::size_t comparison_budget = 1 << 20;
/// Elements nearer than this share an update.
constexpr u32 longest_gap = 256;

/// Where byte `offset` of `size` lies in the other order. A last part of a word stays as it is.
std::size_t swapped(std::size_t offset, std::size_t size, u32 word) {
  return (offset | (word - 1)) < size ? offset ^ (word - 1) : offset;
}

}  // namespace

void copy_words(ByteSpan source, u8* destination, u32 word) {
  if (word == 1) {
    std::ranges::copy(source, destination);
    return;
  }
  for (std::size_t offset = 0; offset < source.size(); ++offset)
    destination[offset] = source[swapped(offset, source.size(), word)];
}

Mirrors::Placement Mirrors::read(const Read& read) {
  const HostArray& array = read.array;
  Mirror& mirror = find(array, *std::ranges::max_element(read.indices) + 1);
  Placement placement{.address = mirror.address, .updates = {}};
  const bool read_before = mirror.epoch != never;
  if (std::exchange(mirror.epoch, epoch_) != epoch_) {
    in_flight_.push_back(&mirror);
    mirror.bytes_compared = 0;
  }
  std::vector<u32> stale;
  for (const u32 index : read.indices) {
    if (mirror.last_read[index] == pending) continue;
    const Epoch last_read = std::exchange(mirror.last_read[index], epoch_);
    if (last_read == epoch_ && array.stride == 0) {
      if (mirror.bytes_compared > comparison_budget) continue;
      mirror.bytes_compared += array.size;
    }
    const ByteSpan element(array.data + std::size_t{index} * array.stride, array.size);
    if (last_read != never && matches(mirror, index, element.data())) continue;
    if (last_read == epoch_) report_early_change(mirror);
    if (!host_.is_flushed(array.data, element)) report_unflushed(read);
    placement.extended |= last_read == never && read_before;
    placement.changed |= last_read != never;
    mirror.last_read[index] = pending;
    stale.push_back(index);
  }
  for (const u32 index : stale) mirror.last_read[index] = epoch_;
  mirror.what = read.what;
  mirror.reader = read.site;
  placement.updates = updates(mirror, stale, read.kind);
  return placement;
}

u32 Mirrors::place_for_writing(const HostArray& array, bool whole) {
  Mirror& mirror = find(array, 1);
  if (whole) mirror.last_read[0] = long_ago;
  return mirror.address;
}

bool Mirrors::matches(const Mirror& mirror, u32 index, const u8* element) const {
  const HostArray& array = mirror.array;
  const u8* copy = memory_.from(mirror.address + index * array.stride).data();
  if (array.word == 1) return std::equal(element, element + array.size, copy);
  for (std::size_t offset = 0; offset < array.size; ++offset) {
    if (copy[offset] != element[swapped(offset, array.size, array.word)]) return false;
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
      copy_words({array.data + offset, array.size}, &bytes[offset - start], array.word);
    }
    result.push_back({0, mirror.address + start, kind, SharedBytes(std::move(bytes))});
  }
  return result;
}

Mirrors::Mirror& Mirrors::find(const HostArray& array, u32 elements) {
  const auto known = mirrors_.find(array);
  if (known != mirrors_.end() && known->second.last_read.size() >= elements) return known->second;
  // An array's length shows only in its indices, so it moves when it outgrows its place.
  const u32 room = array.stride == 0 ? elements : std::max(std::bit_ceil(elements), 256U);
  Mirror mirror{.array = array, .last_read = std::vector<Epoch>(room, never)};
  mirror.address = allocate(mirror.extent());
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
    if (mirror->overlaps(bytes)) mirror->bytes_compared = 0;
  }
}

void Mirrors::note_gpu_write(ByteSpan bytes) {
  for (Mirror* mirror : in_flight_) {
    if (mirror->overlaps(bytes)) std::ranges::replace(mirror->last_read, epoch_, long_ago);
  }
}

void Mirrors::note_gpu_finished() {
  for (const Mirror* mirror : std::exchange(in_flight_, {})) {
    if (changed_in_flight(*mirror)) report_early_change(*mirror);
  }
  ++epoch_;
}

bool Mirrors::changed_in_flight(const Mirror& mirror) {
  // The program may have freed the memory by now.
  scratch_.resize(std::max(scratch_.size(), mirror.extent()));
  const std::size_t readable = copy_unowned(mirror.array.data, {scratch_.data(), mirror.extent()});
  for (u32 index = 0; index < mirror.last_read.size(); ++index) {
    const std::size_t offset = std::size_t{index} * mirror.array.stride;
    if (offset + mirror.array.size > readable) break;
    if (mirror.last_read[index] == epoch_ && !matches(mirror, index, &scratch_[offset]))
      return true;
  }
  return false;
}

void Mirrors::report_unflushed(const Read& read) {
  log_.report_call(
      read.site, hazards::rules::unflushed_data,
      fmt::format("the GPU reads {} that was never flushed from the CPU's cache", read.what));
}

void Mirrors::report_early_change(const Mirror& mirror) {
  log_.report_call(mirror.reader, hazards::rules::changed_early,
                   fmt::format("{} that is read here was changed before draw-done, when the GPU "
                               "may not have read it yet",
                               mirror.what));
}

}  // namespace vaquita::ogc
