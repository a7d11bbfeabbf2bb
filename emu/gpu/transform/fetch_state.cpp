#include "gpu/transform/fetch_state.hpp"

namespace vaquita::core {

VertexHistory::VertexHistory() {
  // A capture does not hold the history. White does the least harm, since colours are mostly
  // multiplied.
  for (auto& history : colors_) history.fill(0xFFFF'FFFF);
}

void VertexHistory::remember_normals(const VertexInputs& vertex, u32 count) {
  std::copy_n(vertex.normals.begin(), count, normals_.begin());
}

void VertexHistory::remember_color(u32 input, Argb color) {
  colors_[input][oldest_[input]] = color;
  oldest_[input] = (oldest_[input] + 1) % color_depth;
}

VertexInputs VertexHistory::remembered() const {
  return {normals_, {colors_[0][oldest_[0]], colors_[1][oldest_[1]]}};
}

FetchState::FetchState(const VertexLayout& vertex_layout, const Registers& registers,
                       const Memory& memory)
    : layout(vertex_layout) {
  for (u32 index = 0; index < attribute_count; ++index) {
    const AttributeLayout& attribute = layout.attributes[index];
    if (!attribute.indexed()) continue;
    const ByteSpan bytes = memory.from(registers.get<cp::ArrayBase>(index).address);
    const u32 stride = registers.get<cp::ArrayStride>(index).bytes;
    arrays[index] = {bytes.data(), stride, static_cast<u32>(bytes.size())};
    reads_memory = true;
    can_overrun |= (stride << 8 * attribute.index_size()) + attribute.data_size > bytes.size();
  }
}

}  // namespace vaquita::core
