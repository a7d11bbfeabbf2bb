#include <vaquita/gx/encoder.hpp>

#include "gx/lines.hpp"

namespace vaquita {
namespace {

template <class Word>
void put_xf_loads(Encoder& encoder, u32 address, std::span<const Word> words) {
  while (!words.empty()) {
    const auto count =
        static_cast<u32>(std::min<std::size_t>(words.size(), command::LoadXf::max_words));
    encoder.put(Opcode::load_xf, static_cast<u16>(count - 1), static_cast<u16>(address));
    for (const Word word : words.first(count)) encoder.put(word);
    address += count;
    words = words.subspan(count);
  }
}

}  // namespace

void Encoder::load(Bus bus, u32 address, u32 value) {
  switch (bus) {
    case Bus::cp:
      return load_cp(address, value);
    case Bus::xf:
      return load_xf(address, std::span<const u32>(&value, 1));
    case Bus::bp:
      return load_bp(address, value);
  }
}

void Encoder::load_cp(u32 address, u32 value) {
  put(Opcode::load_cp, static_cast<u8>(address), value);
}

void Encoder::load_bp(u32 address, u32 value) {
  put(Opcode::load_bp, address << 24 | (value & low_bits(24)));
}

void Encoder::load_xf(u32 address, std::span<const u32> words) {
  put_xf_loads(*this, address, words);
}

void Encoder::load_xf(u32 address, std::span<const float> values) {
  put_xf_loads(*this, address, values);
}

void Encoder::load_indexed(command::LoadIndexed load) {
  put(static_cast<u8>(static_cast<u32>(Opcode::load_indexed) | (load.array & 3) << 3),
      static_cast<u16>(load.index),
      static_cast<u16>((load.words - 1) << 12 | (load.address & 0xFFF)));
}

void Encoder::call_list(u32 address, u32 size) { put(Opcode::call_list, address, size); }

void Encoder::begin_draw(Primitive primitive, u32 vat, u16 count) {
  put(static_cast<u8>(static_cast<u32>(Opcode::draw) | static_cast<u32>(primitive) << 3 |
                      (vat & 7)),
      count);
}

void Encoder::pad() { bytes_.resize(round_up_to_lines(bytes_.size())); }

}  // namespace vaquita
