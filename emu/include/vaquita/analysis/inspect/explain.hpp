// A fragment's or a vertex's way through the pipeline, in words and numbers.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

struct Explanation {
  std::string title;  ///< "stage 2", "light 0".
  std::string text;   ///< One line or several.
  std::optional<Rgba8> color{};
  bool discards = false;  ///< The fragment fails here.

  bool has_nan() const { return text.find("NaN") != std::string::npos; }
};

// `registers` are those of the fragment's draw.
std::string verdict(const FragmentTrace& fragment, const Registers& registers);
std::vector<Explanation> explain(const FragmentTrace& fragment, const Registers& registers);

struct VertexStory {
  VertexTrace trace;
  std::optional<std::array<float, 2>>
      place;  ///< In the EFB, unless it is skipped or behind the eye.
  std::vector<Explanation> steps;
};

/// Seeks to a draw, and follows one vertex. Throws Error if there is no such vertex.
VertexStory follow_vertex(Inspector& inspector, CommandIndex draw, u32 vertex);

/// The nearest colour that can be shown.
Rgba8 clamped(const TevValue& value);
/// "(255, 128, 0, 255)"
std::string describe(Rgba8 color);
/// "0x7fffff", and for a 16-bit buffer its code too.
std::string describe_depth(u32 depth, const Registers& registers);
/// What a 16-bit buffer stores for this depth; nothing for a 24-bit buffer.
std::optional<u16> depth_code(u32 depth, const Registers& registers);

}  // namespace vaquita::inspect
