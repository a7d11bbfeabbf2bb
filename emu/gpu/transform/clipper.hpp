// The clipper. A triangle that stays inside the guard band, twice the size of the viewport, is
// never cut: the scissor alone limits it.
// Evidence: a console test (hwtests, clipping.cpp).
// Test: "Clipping 0 to 5: drawing goes on into the guard band".
#pragma once

#include "gpu/transform/scratch.hpp"

namespace vaquita::core {

struct ClipVerdict {
  ClipClass clip_class{};
  s32 planes = 0;  ///< The outcode bits of the planes to cut at.
};

/// `all` and `any` are the AND and the OR of a face's outcodes.
constexpr ClipVerdict classify(s32 all, s32 any, xf::ClipDisable disable) {
  if ((any & outside::not_finite) != 0) return {ClipClass::rejected};
  if ((all & outside::view) != 0) {
    // With rejection off, what would have been rejected is drawn uncut.
    const bool drawable = disable.rejection && (any & outside::behind_eye) == 0;
    return {drawable ? ClipClass::guard_band : ClipClass::rejected};
  }
  // What a console does with a vertex behind the eye when cutting is off is unknown. Such a vertex
  // has no place on the screen, so its face is cut all the same.
  const bool cutting = !disable.cutting || (any & outside::behind_eye) != 0;
  if (cutting && (any & outside::cutting_planes) != 0)
    return {ClipClass::clipped, any & outside::cutting_planes};
  return {(any & outside::view) != 0 ? ClipClass::guard_band : ClipClass::inside};
}

inline ClipVerdict classify(const GeometryScratch& scratch, const Face& face,
                            const SetupState& setup, u32 face_size) {
  const s32 a = scratch.corners[face.vertices[0]].outcode;
  const s32 b = scratch.corners[face.vertices[1]].outcode;
  const s32 c = scratch.corners[face.vertices[2]].outcode;
  // A wide point can show while its centre is out of view, so only the guard band rejects it.
  if (face_size == 1) {
    const bool lost = (a & (outside::cutting_planes | outside::not_finite)) != 0;
    return {lost                       ? ClipClass::rejected
            : (a & outside::view) != 0 ? ClipClass::guard_band
                                       : ClipClass::inside};
  }
  return classify(a & b & c, a | b | c, setup.clip_disable);
}

}  // namespace vaquita::core
