// Naming draws for people.
#pragma once

#include <deque>
#include <vaquita/stream/renderer.hpp>

namespace vaquita::regression {

/// Where a draw command stands in its stream.
struct DrawSite {
  u64 number = 0;  ///< In its frame.
  u64 offset = 0;  ///< In the file or, where there is none, in the frame.
  std::size_t frame = 0;
  Primitive primitive{};
  u16 count = 0;

  /// "draw 3 at offset 0x4b0 (4 vertices, quads)"
  std::string describe() const;
};

/// Remembers the latest million draws of a player, which must not play on after it is gone.
class DrawLog final : public Observer {
 public:
  explicit DrawLog(Player& player);

  /// Null if the draw has been forgotten. `draw` counts as CommandEvent::draw, modulo 2^32.
  const DrawSite* find(u32 draw) const;
  /// A line for each of the draws that last wrote the most pixels with an error.
  std::vector<std::string> blame(const Grid<u32>& errors, const Grid<u32>& writers) const;

 private:
  void on_command(const CommandEvent& event) override;
  std::string describe_writer(u32 writer) const;

  const Player& player_;
  std::deque<DrawSite> sites_;
  u32 first_ = 0;  ///< The number of the oldest.
};

}  // namespace vaquita::regression
