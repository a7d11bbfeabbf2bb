// The commands that open a capture which starts late.
//
// A capture begins with registers and TMEM, and an EFB of one colour and depth. Whatever else the
// GPU remembers has to be brought about by commands. They are ordinary ones, so any player that
// can draw gets the same start from them.
#pragma once

#include <map>
#include <vaquita/base/image.hpp>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {
namespace core {
struct ChipState;
}

/// Takes a GPU from the start of a capture to the state of `chip`, whose registers it already has.
/// Main memory must be blank, and is blank again afterwards.
class LeadIn {
 public:
  explicit LeadIn(const core::ChipState& chip);

  /// `fresh` is the GPU as the capture starts it. An EFB that is made of a few plain rectangles is
  /// restored by clears, which leave the numbers of the frame's draws as they are.
  void restore_efb(const core::ChipState& fresh);
  /// The textures that maps keep whatever memory holds. Call it after restore_efb.
  void restore_texture_cache();
  /// The colours and normals that stand in for absent ones. Call it after all other drawing.
  void restore_vertex_history();

  Frame finish() &&;

 private:
  Registers plain_state() const;
  Registers textured_state(u32 map) const;
  void become(const Registers& wanted);
  void clear(Rect area, u32 color, u32 depth);
  void draw_layer(const Grid<u32>& words, bool is_depth, u32 sample);
  void put_quad(float left, float right);
  void invalidate_textures();
  void upload(u32 address, std::vector<u8> bytes);
  void use_memory(u32 address, std::size_t size);

  const core::ChipState& chip_;
  Decoder decoder_;  ///< It has the registers after the commands so far.
  Encoder out_;
  std::vector<MemoryUpdate> updates_;
  std::map<u32, std::size_t> used_memory_;  ///< Sizes by address.
};

}  // namespace vaquita
