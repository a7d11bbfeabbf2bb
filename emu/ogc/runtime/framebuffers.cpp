#include "ogc/runtime/framebuffers.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "gpu/pixel/xfb_color.hpp"
#include "ogc/linux/heap.hpp"
#include "ogc/linux/process.hpp"
#include "stream/live/xfb.hpp"

namespace vaquita::ogc {
namespace {

using PixelPair = std::array<u8, ScanOut::bytes_per_pair>;

/// The bytes Y, U, Y and V of a pair that was stored as host words of this size.
PixelPair pair_from_words(const u8* stored, u32 word) {
  PixelPair pair{};
  for (u32 byte = 0; byte < pair.size(); ++byte) pair[byte] = stored[byte ^ (word - 1)];
  return pair;
}

/// How unlike a real picture a pair is, in levels. Real neighbours are mostly about as bright as
/// each other, and have a colour that red, green and blue can make.
float strangeness(PixelPair pair) {
  using namespace xfb_color;
  const float y = luma_gain * (static_cast<float>(pair[0] + pair[2]) / 2 - black_luma);
  const auto u = static_cast<float>(pair[1] - grey_chroma);
  const auto v = static_cast<float>(pair[3] - grey_chroma);
  float levels = static_cast<float>(std::abs(pair[0] - pair[2])) / 4;
  for (const float level :
       {y + red_per_v * v, y - green_per_u * u - green_per_v * v, y + blue_per_u * u})
    levels += std::abs(level - std::clamp(level, 0.0F, 255.0F));
  return levels;
}

/// The size of the words in which the pairs at these offsets were stored, or 0 if it is unclear.
u32 evident_word(ByteSpan bytes, std::span<const u32> offsets) {
  const auto mean_strangeness = [&](u32 word) {
    double sum = 0;
    for (const u32 offset : offsets) sum += strangeness(pair_from_words(&bytes[offset], word));
    return sum / static_cast<double>(offsets.size());
  };
  const auto is_clearly_less = [](double less, double more) { return 2 * less + 4 < more; };
  const double as_bytes = mean_strangeness(1);
  const double as_halves = mean_strangeness(2);
  const double as_words = mean_strangeness(4);
  // Halves differ from words only in that U and V change places, so they need to beat both.
  if (is_clearly_less(as_halves, std::min(as_bytes, as_words))) return 2;
  if (is_clearly_less(as_bytes, as_words)) return 1;
  return is_clearly_less(as_words, as_bytes) ? 4 : 0;
}

}  // namespace

/// Joins the records that the range touches into one. What has no record yet counts as zeros.
Framebuffers::Part Framebuffers::record_of(ByteSpan range) {
  const auto end_of = [](auto entry) { return entry->first + entry->second.bytes.size(); };
  const u8* start = range.data();
  const u8* end = start + range.size();
  auto first = records_.upper_bound(start);
  if (first != records_.begin() && end_of(std::prev(first)) > start) --first;

  if (first == records_.end() || first->first > start || end_of(first) < end) {
    const auto last = records_.lower_bound(end);
    if (first != last) {
      start = std::min(start, first->first);
      end = std::max(end, end_of(std::prev(last)));
    }
    Record joined{std::vector<u8>(end - start)};
    for (auto entry = first; entry != last; entry = records_.erase(entry)) {
      std::ranges::copy(entry->second.bytes, joined.bytes.begin() + (entry->first - start));
      joined.is_drawn_on |= entry->second.is_drawn_on;
    }
    first = records_.emplace(start, std::move(joined)).first;
  }
  return {std::span(first->second.bytes).subspan(range.data() - first->first, range.size()),
          first->second.is_drawn_on};
}

void Framebuffers::note_copy(const u8* destination, ByteSpan bytes) {
  if (bytes.empty()) return;
  const Part record = record_of({destination, bytes.size()});
  std::ranges::copy(bytes, record.bytes.begin());
  record.is_drawn_on = false;
}

void Framebuffers::write(u8* destination, ByteSpan bytes) {
  if (bytes.empty()) return;
  const Part record = record_of({destination, bytes.size()});
  std::ranges::copy(bytes, record.bytes.begin());
  std::ranges::copy(bytes, destination);
  record.is_drawn_on = true;
}

void Framebuffers::fill(std::span<u8> destination, u32 pair) {
  std::vector<u8> bytes(destination.size());
  for (std::size_t byte = 0; byte < bytes.size(); ++byte)
    bytes[byte] = static_cast<u8>(pair >> (24 - 8 * (byte % ScanOut::bytes_per_pair)));
  write(destination.data(), bytes);
}

/// The record moves too, so the program's pixels among those that move stay the program's.
void Framebuffers::move(u8* destination, ByteSpan source) {
  if (source.empty()) return;
  const ByteSpan recorded = record_of(source).bytes;
  const std::vector<u8> kept(recorded.begin(), recorded.end());
  const Part record = record_of({destination, source.size()});
  std::ranges::copy(kept, record.bytes.begin());
  std::memmove(destination, source.data(), source.size());
  record.is_drawn_on = true;
}

/// What cannot be read any more is taken from the record.
void Framebuffers::load(ByteSpan xfb, ByteSpan recorded) {
  loaded_.resize(xfb.size());
  const std::size_t readable = copy_unowned(xfb.data(), loaded_);
  std::ranges::copy(recorded.subspan(readable), std::span(loaded_).subspan(readable).begin());
  // The mark at the end of a new heap block is not a pixel of the program's.
  constexpr PixelPair end_of_new_block{0, 0, 0, last_byte_of_new_block};
  if (xfb.size() >= sizeof(PixelPair) && recorded.back() == 0 &&
      std::ranges::equal(std::span(loaded_).last(sizeof(PixelPair)), end_of_new_block))
    loaded_.back() = 0;
}

bool Framebuffers::is_written_by_cpu(ByteSpan xfb) {
  const Part record = record_of(xfb);
  if (record.is_drawn_on) return true;
  load(xfb, record.bytes);
  return !std::equal(loaded_.begin(), loaded_.end(), record.bytes.begin());
}

ByteSpan Framebuffers::read(ByteSpan xfb, u32 declared_word) {
  const ByteSpan recorded = record_of(xfb).bytes;
  load(xfb, recorded);
  std::vector<u32> stored;
  for (u32 offset = 0; offset + sizeof(PixelPair) <= xfb.size(); offset += sizeof(PixelPair)) {
    if (std::memcmp(&loaded_[offset], &recorded[offset], sizeof(PixelPair)) != 0)
      stored.push_back(offset);
  }
  if (stored.empty()) return loaded_;

  u32 word = declared_word != 0 ? declared_word : evident_word(loaded_, stored);
  if (word == 0) {
    // A fill by memset reads the same in any order.
    const auto depends_on_order = [&](u32 offset) {
      return pair_from_words(&loaded_[offset], 1) != pair_from_words(&loaded_[offset], 4);
    };
    if (std::ranges::any_of(stored, depends_on_order)) on_unclear_order();
    word = 4;
  }
  for (const u32 offset : stored)
    std::ranges::copy(pair_from_words(&loaded_[offset], word), &loaded_[offset]);
  return loaded_;
}

}  // namespace vaquita::ogc
