// Vertex fetch. Every format takes the same path: load 16 bytes for each vertex, shuffle them into
// place by a table, and transpose.
#pragma once

#include "base/simd/argb.hpp"
#include "gpu/transform/fetch_state.hpp"
#include "gpu/transform/vector3.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// By component size and count: the shuffle that puts each big-endian component at the top of a
/// word, and zeros elsewhere.
inline constexpr auto component_shuffles = [] {
  std::array<std::array<ByteTable, 4>, 5> shuffles{};
  for (u32 size = 1; size <= 4; ++size) {
    for (u32 count = 0; count <= 3; ++count) {
      shuffles[size][count] = byte_table([=](u32 byte) {
        const u32 significance = 3 - byte % 4;
        return byte / 4 < count && significance < size ? byte / 4 * size + significance : zero_byte;
      });
    }
  }
  return shuffles;
}();

/// Reads attributes from one vector of vertices.
class Fetcher {
 public:
  Fetcher(const FetchState& state, const u8* const* vertices)
      : state_(state), vertices_(vertices) {}

  /// Position, a texture coordinate, or with `which` one of the three normals. Components that the
  /// format lacks are zero.
  HWY_INLINE Vector3 numbers(Attribute attribute, u32 which = 0) const {
    const AttributeLayout& layout = state_.layout[attribute];
    if (!layout.present()) return splat3({});
    const u32 size = size_of(layout.type);
    const Four<Words> raw = components(attribute, which, size, std::min<u32>(layout.components, 3));
    if (layout.type == ComponentType::float32) {
      return {BitCast(floats, raw[0]), BitCast(floats, raw[1]), BitCast(floats, raw[2])};
    }
    const bool is_signed =
        layout.type == ComponentType::int8 || layout.type == ComponentType::int16;
    const int padding = 32 - 8 * static_cast<int>(size);
    // 2^-shift, built from its exponent.
    const Floats scale = splat(std::bit_cast<float>((127U - layout.shift) << 23));
    const auto convert = [&](Words top) VAQUITA_INLINE {
      return scale * to_float(is_signed ? ShiftRightSame(BitCast(ints, top), padding)
                                        : BitCast(ints, ShiftRightSame(top, padding)));
    };
    return {convert(raw[0]), convert(raw[1]), convert(raw[2])};
  }

  /// Red, green, blue and alpha, from 0 to 255.
  HWY_INLINE Four<Ints> color(Attribute attribute) const {
    // By ColorType: the bits of red, green, blue and alpha.
    constexpr std::array<std::array<int, 4>, 6> widths{
        {{5, 6, 5, 0}, {8, 8, 8, 0}, {8, 8, 8, 0}, {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}}};
    const AttributeLayout& layout = state_.layout[attribute];
    Words rest = components(attribute, 0, layout.data_size, 1)[0];
    Four<Ints> channels;
    for (u32 channel = 0; channel < 4; ++channel) {
      const int width = widths[static_cast<u32>(layout.color_type)][channel];
      const Words top = ShiftRight<24>(rest) & splat(0xFF00U >> width);
      channels[channel] = width == 0 ? splat(255) : BitCast(ints, top | ShiftRightSame(top, width));
      rest = ShiftLeftSame(rest, width);
    }
    return channels;
  }

  /// Where each vertex holds matrix index `which` (0 position, 1 to 8 texture), if it does.
  std::optional<u32> matrix_index_offset(u32 which) const {
    const u32 present = state_.layout.matrix_indices;
    if ((present >> which & 1) == 0) return {};
    return std::popcount(present & low_bits(static_cast<int>(which)));
  }
  u32 matrix_index(u32 lane, u32 offset) const { return vertices_[lane][offset] % 64; }

 private:
  HWY_INLINE Four<Words> components(Attribute attribute, u32 which, u32 size, u32 count) const {
    static constexpr std::array<u8, 16> zeros{};
    const AttributeLayout& layout = state_.layout[attribute];
    const u32 skip = 3 * size * which;
    const auto read = [&](const auto& address_of) VAQUITA_INLINE {
      const auto row = [&](u32 lane) VAQUITA_INLINE {
        return shuffle_bytes(load_rows(address_of, lane), component_shuffles[size][count]);
      };
      return transpose(words, row(0), row(1), row(2), row(3));
    };
    if (!layout.indexed()) {
      return read([&](u32 lane) VAQUITA_INLINE { return vertices_[lane] + layout.offset + skip; });
    }
    const VertexArray array = state_.arrays[static_cast<u32>(attribute)];
    const u32 index_offset = layout.offset + (layout.indices > 1 ? which * layout.index_size() : 0);
    // Two bytes are always read, so an 8-bit index is the upper one. What lies outside memory reads
    // as zeros.
    const u32 index_shift = layout.mode == AttributeMode::index16 ? 0 : 8;
    const auto offset_of = [&](u32 lane) VAQUITA_INLINE {
      return (read_big_endian<2>(vertices_[lane] + index_offset) >> index_shift) * array.stride;
    };
    if (!state_.can_overrun)
      return read([&](u32 lane) VAQUITA_INLINE { return array.start + skip + offset_of(lane); });
    std::array<const u8*, lanes> checked;
    for (u32 lane = 0; lane < lanes; ++lane) {
      const u32 start = offset_of(lane) + skip;
      checked[lane] = start + size * count <= array.room ? array.start + start : zeros.data();
    }
    return read([&](u32 lane) VAQUITA_INLINE { return checked[lane]; });
  }

  const FetchState& state_;
  const u8* const* vertices_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
