// Stops a program whose data is plainly in the host's byte order, where the GPU needs the
// console's. It is shown only the data whose order is not known from its origin or from a
// declaration.
#pragma once

#include <functional>
#include <map>
#include <vaquita/gx/vertex_layout.hpp>
#include <vaquita/stream/source_line.hpp>

#include "ogc/bridge/byte_order.hpp"

namespace vaquita::ogc {

/// Each check throws Error if the data is in the host's order.
class ByteOrderCheck {
 public:
  /// `source` is where the program keeps the texels.
  void check_texture(const u8* source, TextureShape shape, ByteSpan bytes,
                     const Registers& registers, SourceLine site);
  /// A draw may use one colour only, so an array's are gathered, and judged by end_pass.
  void note_colors(const u8* array, u32 stride, std::span<const u32> indices, ColorType type,
                   const Registers& registers, SourceLine site);
  void check_list(ByteSpan list, const Registers& registers, SourceLine site);

  /// A load into texture memory does not say in which format its bytes are, so they are kept until
  /// a map uses them. They are empty if their order is known.
  void note_load(u32 tmem_address, ByteSpan bytes, SourceLine site);
  void check_loads_for(u32 map, const Registers& registers);

  void end_pass();

  /// Called once at most, for the first data whose order cannot be told.
  std::function<void(const std::string&)> on_doubt;

 private:
  struct Load {
    std::vector<u8> bytes;
    SourceLine site;
  };
  struct Colors {
    std::vector<Rgba8> different;
    bool alpha_is_used = false;
    SourceLine site;
  };

  void act_on(ByteOrderVerdict verdict, std::string_view what, SourceLine site);

  /// The textures that have once been found in the console's order, and are not judged again.
  std::map<const u8*, TextureShape> sound_textures_;
  std::map<u32, Load> loads_;
  std::map<const u8*, Colors> colors_;
  bool has_doubted_ = false;
};

}  // namespace vaquita::ogc
