#pragma once

#include <vaquita/gpu/gpu.hpp>

#include "gpu/pixel/efb.hpp"
#include "gpu/texture/decoded_texture.hpp"
#include "gpu/texture/tmem.hpp"
#include "gpu/transform/state.hpp"

namespace vaquita::core {

/// The texels that a map has in its cache.
struct Binding {
  std::shared_ptr<const DecodedTexture> texture;  ///< None until a draw samples the map.
  /// The texture has its TMEM region to itself, so its texels stay until they are invalidated, even
  /// if memory changes. Games rely on that, and on its not holding for large textures.
  bool resident = false;
};

/// Everything that a Gpu remembers once its queue is empty: a snapshot is a copy of this.
struct ChipState {
  Decoder decoder;
  std::vector<u8> unfinished_command;
  std::optional<PausedList> paused_list;
  u64 offset = 0;
  u64 draw_count = 0;
  u16 token = 0;

  VertexHistory history;
  DepthPlane depth_plane;  ///< Of the last triangle, for z-freeze.
  Tmem tmem;
  std::array<Binding, 8> bindings;
  Efb efb;
  BoundingBox bounding_box;
  /// What the latest display copy wrote. It is replaced, not overwritten, while others share it.
  std::shared_ptr<Image> display_lines = std::make_shared<Image>();

  ChipState(const Registers& start, ByteSpan tmem_image) : decoder(start), tmem(tmem_image) {
    const auto across = start.get<bp::BoundingBoxX>();
    const auto down = start.get<bp::BoundingBoxY>();
    bounding_box = {static_cast<u16>(across.left), static_cast<u16>(across.right),
                    static_cast<u16>(down.top), static_cast<u16>(down.bottom)};
  }

  const Registers& registers() const { return decoder.registers(); }
};

}  // namespace vaquita::core
