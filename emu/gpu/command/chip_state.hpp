#pragma once

#include <vaquita/gpu/gpu.hpp>

#include "gpu/handoff/triangle.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/texture/binding.hpp"
#include "gpu/texture/tmem.hpp"
#include "gpu/transform/fetch_state.hpp"

namespace vaquita::core {

/// Everything that a Gpu remembers once its queue is empty: a snapshot is a copy of this.
struct ChipState {
  Decoder decoder;                     ///< It holds the registers.
  std::vector<u8> unfinished_command;  ///< The bytes so far of a command that a write has split.
  std::optional<PausedList> paused_list;
  u64 offset = 0;
  u64 draw_count = 0;
  u16 token = 0;

  VertexHistory history;
  DepthPlane depth_plane;  ///< Of the last triangle, for z-freeze.
  Tmem tmem;
  Bindings bindings;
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

const ChipState& chip_in(const Gpu::Snapshot& snapshot);

}  // namespace vaquita::core
