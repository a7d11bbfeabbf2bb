// Finds the faults that leave a draw visible, but wrong.
#pragma once

#include <map>
#include <vaquita/analysis/inspect/funnel.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "analysis/inspect/facing.hpp"

namespace vaquita::inspect {

/// A run of draws that share their matrices and their cull mode.
struct ObjectDraws {
  u32 first = 0;
  u32 end = 0;
  Cull cull{};
  bool is_room = false;
};

/// Watches a whole frame, and fills in DrawFunnel::warnings.
class WarningFinder final : public Observer {
 public:
  WarningFinder(Inspector& inspector, std::vector<DrawFunnel>& draws);

  Watch watch() const override { return {.triangles = true}; }
  void on_command(const CommandEvent& event) override;
  void on_triangle(const TriangleTrace& triangle) override;
  /// Call it when the frame has run, and the draws have their counts. It may run the frame again.
  void finish();

 private:
  struct Evidence {
    bool nan_normal = false;
    bool nan_tex_coord = false;
    Facing facing;
  };

  /// What was last found out about the texture at an address.
  struct Guess {
    TextureShape shape;
    u64 memory_version = 0;
    std::optional<TextureFormat> likelier;
  };

  void check_texture(DrawFunnel& draw, u32 map);
  bool is_inside_out(const ObjectDraws& object, u64 screen_pixels) const;
  void warn_of_inside_out(std::vector<ObjectDraws> objects);

  Inspector& inspector_;
  std::vector<DrawFunnel>& draws_;
  std::vector<Evidence> evidence_;
  std::map<u32, Guess> guesses_;
};

}  // namespace vaquita::inspect
