// What became of a draw, or of one of its triangles, in words.
#pragma once

#include <vaquita/analysis/inspect/funnel.hpp>

namespace vaquita::inspect {

// `registers` are those of the draw.

/// What follows "the triangle is": "behind the camera".
std::string describe_fate(TriangleFate fate, const Registers& registers);
/// Why draws left nothing. It has no counts, so many draws can share it.
std::string reason_for(DrawOutcome outcome, const Registers& registers);
/// One sentence, for a draw whose counts and outcome are known.
std::string verdict_on(const DrawFunnel& draw, const Registers& registers);

/// "alpha > 128", or with another `alpha`, "100 > 128".
std::string alpha_condition(const std::string& alpha, const Registers& registers);
/// "z <= stored z"
std::string depth_condition(const std::string& depth, const std::string& stored,
                            const Registers& registers);

}  // namespace vaquita::inspect
