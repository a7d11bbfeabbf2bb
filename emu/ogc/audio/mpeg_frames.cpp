// Evidence: the header's layout in ISO/IEC 11172-3 and 13818-3, and the ID3v2 tag's.
#include "ogc/audio/mpeg_frames.hpp"

#include <algorithm>
#include <array>

namespace vaquita::ogc {
namespace {

constexpr std::size_t mpeg_header_size = 4;

/// In kilobits a second, for each layer. The codes 0 and 15 give no rate.
using BitRates = std::array<std::array<u16, 16>, 3>;
constexpr BitRates mpeg1_bit_rates{
    {{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
     {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
     {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}}};
constexpr BitRates mpeg2_bit_rates{
    {{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
     {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
     {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}}};

std::optional<MpegFrame> parse_mpeg_header(u32 header) {
  const auto field = [&](u32 shift, u32 width) { return header >> shift & low_bits(width); };
  // By the version's code, which is 2.5, none, 2 or 1.
  constexpr std::array<u32, 4> rate_divisors{4, 0, 2, 1};
  constexpr std::array<u32, 4> mpeg1_rates{44'100, 48'000, 32'000, 0};

  const bool has_sync_word = field(21, 11) == low_bits(11);
  const u32 divisor = rate_divisors[field(19, 2)];
  const u32 layer = 4 - field(17, 2);
  if (!has_sync_word || divisor == 0 || layer > 3) return {};
  const bool is_mpeg1 = divisor == 1;
  const u32 bit_rate =
      1000 * (is_mpeg1 ? mpeg1_bit_rates : mpeg2_bit_rates)[layer - 1][field(12, 4)];
  const u32 rate = mpeg1_rates[field(10, 2)] / divisor;
  if (bit_rate == 0 || rate == 0) return {};

  const u32 samples = layer == 1 ? 384 : layer == 3 && !is_mpeg1 ? 576 : 1152;
  const u32 slot_size = layer == 1 ? 4 : 1;
  const u32 padding_slots = field(9, 1);
  const u32 slots = samples / 8 / slot_size * bit_rate / rate + padding_slots;
  return MpegFrame{slots * slot_size, samples, rate};
}

}  // namespace

/// Reads on until `size` bytes follow the position, and says whether the file has that many.
bool MpegFrames::has(std::size_t size) {
  constexpr std::size_t buffer_size = 32 << 10;  // As much as libogc's player asks for.
  while (!has_ended_ && bytes_.size() < position_ + size) {
    const std::size_t passed = std::min(position_, bytes_.size());
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(passed));
    position_ -= passed;
    const std::size_t kept = bytes_.size();
    bytes_.resize(buffer_size);
    const std::size_t count = read_(std::span(bytes_).subspan(kept));
    bytes_.resize(std::min(kept + count, buffer_size));
    has_ended_ = count == 0;
  }
  return bytes_.size() >= position_ + size;
}

std::optional<MpegFrame> MpegFrames::frame_at(std::size_t offset) {
  if (!has(offset + mpeg_header_size)) return {};
  return parse_mpeg_header(read_big_endian<4>(&bytes_[position_ + offset]));
}

/// A tag may hold a picture, whose bytes could pass for frames.
void MpegFrames::skip_tag() {
  constexpr std::size_t header_size = 10;
  constexpr std::size_t size_field = 6;  // Four bytes of seven bits each.
  if (!has(header_size) || !std::equal(&bytes_[position_], &bytes_[position_ + 3], "ID3")) return;
  std::size_t size = 0;
  for (std::size_t byte = size_field; byte < header_size; ++byte)
    size = size << 7 | (bytes_[position_ + byte] & low_bits(7));
  position_ += header_size + size;
}

std::optional<MpegFrame> MpegFrames::next() {
  for (skip_tag(); has(mpeg_header_size); ++position_) {
    const std::optional<MpegFrame> frame = frame_at(0);
    // A header among other bytes may be there by chance, so it counts only if another follows.
    follows_frame_ = frame && has(frame->size) && (follows_frame_ || frame_at(frame->size));
    if (!follows_frame_) continue;
    position_ += frame->size;
    return frame;
  }
  return {};
}

}  // namespace vaquita::ogc
