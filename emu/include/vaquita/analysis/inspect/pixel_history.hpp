// Everything that happened to one pixel in one frame.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

struct PixelValue {
  Rgba8 color;
  u32 depth = 0;  ///< In 24 bits, as in DepthImage.

  friend constexpr bool operator==(PixelValue, PixelValue) = default;
};

struct Fragment {
  CommandIndex command = 0;
  FragmentTrace trace;  ///< Its `draw` counts from the start of the frame.
  std::string verdict;  ///< "written", or why not: "failed the alpha test: ...".
};

/// A triangle that lies over the pixel, but was stopped before it made a fragment there.
struct MissedTriangle {
  CommandIndex command = 0;
  u64 draw = 0;  ///< From the start of the frame.
  u32 triangle = 0;
  TriangleFate fate{};  ///< `scissored` also if only its other pixels are inside the scissor box.
  std::string verdict;  ///< "culled for winding clockwise (cull=front)"
};

/// A command other than a draw that set the pixel.
struct Overwrite {
  CommandIndex command = 0;
  PixelValue value;
};

/// One line of a history.
struct PixelEvent {
  std::string text;
  Rgba8 color;                          ///< That of the pixel after it, or of a discarded fragment.
  std::optional<std::size_t> fragment;  ///< Its place in PixelHistory::fragments, if it is one.
  std::optional<std::size_t> missed{};  ///< Its place in PixelHistory::missed, if it is one.
};

struct PixelHistory {
  Point pixel;
  PixelValue initial;  ///< As the previous frame left it.
  std::vector<Fragment> fragments;
  std::vector<MissedTriangle> missed;
  std::vector<Overwrite> clears;
  std::vector<Overwrite> format_changes;  ///< Those that gave the stored bits another meaning.
  PixelValue result;                      ///< Just before the frame's display copy.

  /// The initial value, then all the others in the order in which they came.
  std::vector<PixelEvent> events() const;
  /// The last fragment that passed every test; null if none did.
  const Fragment* last_written() const;
};

/// Throws Error for a pixel outside the EFB.
PixelHistory pixel_history(Inspector& inspector, Point pixel);

}  // namespace vaquita::inspect
