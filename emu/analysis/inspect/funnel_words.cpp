#include "analysis/inspect/funnel_words.hpp"

#include <fmt/ranges.h>

#include "base/format.hpp"
#include "base/names.hpp"

namespace vaquita::inspect {
namespace {

/// "5 <= 7", with the incoming value on the left.
std::string comparison(Compare func, const std::string& left, const std::string& right) {
  if (func == Compare::never || func == Compare::always) return std::string(name_of(func));
  constexpr std::array symbols{"", "<", "==", "<=", ">", "!=", ">="};
  return fmt::format("{} {} {}", left, symbols[static_cast<u32>(func)], right);
}

/// By TriangleFate.
constexpr std::array<const char*, std::tuple_size_v<decltype(DrawFunnel::fates)>> fate_labels{
    "at a NaN or infinite position",
    "behind the camera",
    "nearer than the near plane",
    "beyond the far plane",
    "left of the view",
    "right of the view",
    "above the view",
    "below the view",
    "clipped to nothing",
    "without area",
    "culled",
    "scissored",
    "too small",
    "rasterised"};

const char* noun_for(Primitive primitive) {
  return primitive == Primitive::points  ? "point"
         : primitive >= Primitive::lines ? "line"
                                         : "triangle";
}

/// "1 pixel", "1,200 pixels"
std::string counted(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

/// "its one triangle", "both triangles", "all 412 triangles"
std::string all_of(u64 count, std::string_view noun) {
  if (count > 2) return "all " + counted(count, noun);
  return count == 1 ? fmt::format("its one {}", noun) : fmt::format("both {}s", noun);
}

const char* is_or_are(u64 count) { return count == 1 ? "is" : "are"; }
const char* fails_or_fail(u64 count) { return count == 1 ? "fails" : "fail"; }

std::string alpha_test_of(const Registers& registers) {
  return fmt::format("the alpha test (needs {})", alpha_condition("alpha", registers));
}

std::string depth_test_of(const Registers& registers) {
  return fmt::format("the depth test (needs {})", depth_condition("z", "stored z", registers));
}

std::string describe_scissor(const Registers& registers) {
  const auto first = registers.get<bp::ScissorTopLeft>();
  const auto last = registers.get<bp::ScissorBottomRight>();
  if (last.x < first.x || last.y < first.y) return "which is empty";
  const auto offset = registers.get<bp::ScissorOffset>();
  return fmt::format("{}x{} at ({}, {})", last.x - first.x + 1, last.y - first.y + 1,
                     s64{first.x} - 2 * offset.half_x, s64{first.y} - 2 * offset.half_y);
}

std::string verdict_on_primitives(const DrawFunnel& draw, const Registers& registers) {
  const char* noun = noun_for(draw.primitive);
  const auto field = registers.get<bp::FieldMask>();
  if (draw.count(TriangleFate::rasterized) > 0 && !field.write_even && !field.write_odd)
    return "field_mask lets no row of pixels be written";
  std::vector<std::string> parts;
  for (auto index = static_cast<u32>(draw.fates.size()); index-- > 0;) {
    const u32 count = draw.fates[index];
    if (count == 0) continue;
    const std::string fate = describe_fate(static_cast<TriangleFate>(index), registers);
    if (count == draw.primitives)
      return fmt::format("{} {} {}", all_of(count, noun), is_or_are(count), fate);
    parts.push_back(fmt::format("{} {} {}", with_commas(count), is_or_are(count), fate));
  }
  return fmt::format("none of its {} is drawn: {}", counted(draw.primitives, noun),
                     fmt::join(parts, "; "));
}

std::string verdict_on_fragments(const DrawFunnel& draw, const Registers& registers) {
  if (draw.failed_alpha > 0 && draw.failed_depth > 0) {
    return fmt::format("none of its {} is written: {} {} {} and {} {}",
                       counted(draw.fragments, "fragment"), with_commas(draw.failed_alpha),
                       fails_or_fail(draw.failed_alpha), alpha_test_of(registers),
                       with_commas(draw.failed_depth), depth_test_of(registers));
  }
  return fmt::format("{} {} {}", all_of(draw.fragments, "fragment"), fails_or_fail(draw.fragments),
                     draw.failed_alpha > 0 ? alpha_test_of(registers) : depth_test_of(registers));
}

/// For a draw that can be seen: the first stage that took most of it, if one did.
std::string chief_loss(const DrawFunnel& draw, const Registers& registers) {
  // Culling takes about half of any closed mesh, so "most" has to be well above that.
  const auto is_most = [](u64 part, u64 whole) { return 3 * part > 2 * whole; };
  for (u32 index = 0; index < static_cast<u32>(TriangleFate::rasterized); ++index) {
    if (!is_most(draw.fates[index], draw.primitives)) continue;
    return fmt::format(", but {} of its {} are {}", with_commas(draw.fates[index]),
                       counted(draw.primitives, noun_for(draw.primitive)),
                       describe_fate(static_cast<TriangleFate>(index), registers));
  }
  const auto failing = [&](u64 failed, const std::string& test) {
    return fmt::format(", but {}% of its fragments fail {}", 100 * failed / draw.fragments, test);
  };
  if (is_most(draw.failed_alpha, draw.fragments))
    return failing(draw.failed_alpha, alpha_test_of(registers));
  if (is_most(draw.failed_depth, draw.fragments))
    return failing(draw.failed_depth, depth_test_of(registers));
  return "";
}

}  // namespace

std::string alpha_condition(const std::string& alpha, const Registers& registers) {
  const auto test = registers.get<bp::AlphaTest>();
  std::string first = comparison(test.func0, alpha, std::to_string(test.ref0));
  if (test.logic == AlphaLogic::both && test.func1 == Compare::always) return first;
  constexpr std::array logic{"and", "or", "xor", "xnor"};
  return fmt::format("{} {} {}", first, logic[static_cast<u32>(test.logic)],
                     comparison(test.func1, alpha, std::to_string(test.ref1)));
}

std::string depth_condition(const std::string& depth, const std::string& stored,
                            const Registers& registers) {
  return comparison(registers.get<bp::ZMode>().func, depth, stored);
}

std::string describe_fate(TriangleFate fate, const Registers& registers) {
  switch (fate) {
    case TriangleFate::culled: {
      const Cull cull = registers.get<bp::GenMode>().cull;
      const char* cause = cull == Cull::back    ? " for winding anticlockwise"
                          : cull == Cull::front ? " for winding clockwise"
                                                : "";
      return fmt::format("culled{} (cull={})", cause, name_of(cull));
    }
    case TriangleFate::scissored:
      return "scissored, outside the box " + describe_scissor(registers);
    case TriangleFate::too_small:
      return "too small to cover the centre of a pixel";
    case TriangleFate::rasterized:
      return "over no pixel's centre inside the scissor box";
    default:
      return fate_labels[static_cast<u32>(fate)];
  }
}

std::string reason_for(DrawOutcome outcome, const Registers& registers) {
  switch (outcome) {
    case DrawOutcome::empty:
      return "too few vertices to draw anything";
    case DrawOutcome::not_finite:
      return describe_fate(TriangleFate::not_finite, registers);
    case DrawOutcome::behind_camera:
      return describe_fate(TriangleFate::behind_camera, registers);
    case DrawOutcome::out_of_view:
      return "outside the view volume";
    case DrawOutcome::culled:
      return describe_fate(TriangleFate::culled, registers);
    case DrawOutcome::scissored:
      return describe_fate(TriangleFate::scissored, registers);
    case DrawOutcome::too_small:
      return "too small or too thin to cover the centre of a pixel";
    case DrawOutcome::failed_depth:
      return "stopped by " + depth_test_of(registers);
    case DrawOutcome::failed_alpha:
      return "stopped by " + alpha_test_of(registers);
    case DrawOutcome::color_masked:
      return "drawn with colour writes off (color_write=off)";
    case DrawOutcome::transparent:
      return "blended with an alpha of 0";
    case DrawOutcome::covered:
      return "covered by later draws";
    default:
      return "outside the area that is copied from the EFB";
  }
}

std::string verdict_on(const DrawFunnel& draw, const Registers& registers) {
  switch (draw.outcome) {
    case DrawOutcome::empty:
      return draw.vertices == 0
                 ? "it has no vertices"
                 : fmt::format("it has too few vertices for one {}", noun_for(draw.primitive));
    case DrawOutcome::visible:
      return fmt::format("{} {} visible{}", counted(draw.visible, "pixel"), is_or_are(draw.visible),
                         chief_loss(draw, registers));
    case DrawOutcome::in_texture:
      return fmt::format("{} {} copied to a texture{}", counted(draw.in_textures, "pixel"),
                         is_or_are(draw.in_textures), chief_loss(draw, registers));
    default:
      break;
  }
  if (draw.fragments == 0) return verdict_on_primitives(draw, registers);
  if (draw.written == 0) return verdict_on_fragments(draw, registers);
  const u64 pixels = draw.outcome == DrawOutcome::not_copied ? draw.not_copied : draw.written;
  return fmt::format("{} {} {}", all_of(pixels, "pixel"), is_or_are(pixels),
                     reason_for(draw.outcome, registers));
}

std::string Suspects::list_draws() const {
  constexpr std::size_t most_runs = 3;
  std::vector<std::string> runs;
  std::size_t next = 0;
  while (next < draws.size() && runs.size() < most_runs) {
    const u32 first = draws[next++];
    while (next < draws.size() && draws[next] == draws[next - 1] + 1) ++next;
    const u32 last = draws[next - 1];
    runs.push_back(last == first ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return fmt::format(
      "draw{} {}{}", draws.size() == 1 ? "" : "s", fmt::join(runs, ", "),
      next < draws.size() ? " and " + with_commas(draws.size() - next) + " more" : "");
}

std::vector<FunnelRow> DrawFunnel::rows() const {
  using enum FunnelRow::Kind;
  std::vector<FunnelRow> rows;
  u64 whole = vertices;
  const auto add = [&](FunnelRow::Kind kind, std::string label, u64 count) {
    if (kind == total || count > 0) rows.push_back({kind, std::move(label), count, whole});
  };
  add(total, "vertices", vertices);

  whole = primitives;
  add(total, std::string(noun_for(primitive)) + "s", primitives);
  for (u32 index = 0; index < fates.size(); ++index) {
    const auto fate = static_cast<TriangleFate>(index);
    if (fate == TriangleFate::clipped_away) add(detail, "clipped", clipped);
    add(fate == TriangleFate::rasterized ? detail : lost, fate_labels[index], fates[index]);
  }

  whole = fragments;
  add(total, "fragments", fragments);
  if (early_z) add(lost, "fail the depth test", failed_depth);
  add(lost, "fail the alpha test", failed_alpha);
  if (!early_z) add(lost, "fail the depth test", failed_depth);
  add(total, "pixels written", written);
  add(lost, "transparent", transparent);
  add(lost, "never copied", not_copied);
  add(detail, "copied to a texture", in_textures);
  add(total, "still visible", visible);
  return rows;
}

}  // namespace vaquita::inspect
