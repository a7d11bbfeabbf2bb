// The rules about what the command processor, the transform unit and the rasteriser must agree on.
#include <cmath>
#include <functional>

#include "analysis/hazards/draw_rules.hpp"
#include "gx/sampled_maps.hpp"
#include "gx/vertex_inputs.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::hazards {
namespace {

constexpr u32 matrix_rows = 64;
constexpr u32 normal_matrix_rows = 32;

u32 count_present(const VertexLayout& layout, Attribute first, Attribute last) {
  const auto* attributes = layout.attributes.data();
  return static_cast<u32>(std::count_if(attributes + static_cast<u32>(first),
                                        attributes + static_cast<u32>(last) + 1,
                                        std::mem_fn(&AttributeLayout::present)));
}

void check_inputs(const Registers& registers, const VertexLayout& layout, Log& log) {
  const auto compare = [&](std::string_view what, u32 sent, u32 expected, RegisterAddress cp) {
    if (sent == expected) return;
    log.report(
        rules::input_counts, {at<xf::InputCounts>(), cp},
        fmt::format("{} per vertex: the CP sends {}, but XF expects {}", what, sent, expected));
  };
  const auto expected = registers.get<xf::InputCounts>();
  compare("colours", count_present(layout, Attribute::color0, Attribute::color1), expected.colors,
          at<cp::VcdLow>());
  compare("normals", normal_count(layout), expected.normals < 2 ? expected.normals : 3,
          at<cp::VcdLow>());
  compare("texture coordinates", count_present(layout, Attribute::tex0, Attribute::tex7),
          expected.tex_coords, at<cp::VcdHigh>());
}

void check_outputs(const Registers& registers, Log& log) {
  const auto compare = [&](const Rule& rule, std::string_view what, u32 made, u32 expected,
                           RegisterAddress xf) {
    if (made == expected) return;
    log.report(rule, {xf, at<bp::GenMode>()},
               fmt::format("{}: XF makes {}, but BP expects {}", what, made, expected));
  };
  const auto mode = registers.get<bp::GenMode>();
  compare(rules::texgen_counts, "texture coordinates", registers.get<xf::TexGenCount>().count,
          mode.tex_coords, at<xf::TexGenCount>());
  compare(rules::channel_counts, "colour channels", registers.get<xf::ChannelCount>().count,
          mode.channels, at<xf::ChannelCount>());
}

class MatrixChecker {
 public:
  MatrixChecker(const Registers& registers, const command::Draw& draw, Log& log)
      : registers_(registers), draw_(draw), log_(log) {}

  void check() {
    const bool turns_normals = uses_normals();
    for_each_row(0, [&](u32 row) {
      check_floats("position matrix", xf::matrices + 4 * row, 12);
      if (turns_normals)
        check_floats("normal matrix", xf::normal_matrices + 3 * (row % normal_matrix_rows), 9);
    });
    check_floats("projection", xf::Projection::slot.base, xf::Projection::slot.count);
    check_floats("viewport", xf::ViewportScale::slot.base, xf::ViewportScale::slot.count);
    check_floats("viewport", xf::ViewportOffset::slot.base, xf::ViewportOffset::slot.count);
    for (u32 coord = 0; coord < generated_coords(registers_); ++coord) check_texgen(coord);
  }

 private:
  bool uses_normals() const {
    for (u32 control = 0; control < xf::ChannelControl::slot.count; ++control) {
      const auto channel = registers_.get<xf::ChannelControl>(control);
      if (control % 2 < registers_.get<xf::ChannelCount>().count && active_lights(channel) != 0) {
        return true;
      }
    }
    return normal_count(*draw_.layout) == 3;
  }

  void check_texgen(u32 coord) {
    const auto texgen = registers_.get<xf::TexGen>(coord);
    if (texgen.type != TexGenType::matrix) return;
    const u32 words = texgen.output == TexGenOutput::st ? 8 : 12;
    for_each_row(1 + coord,
                 [&](u32 row) { check_floats("texture matrix", xf::matrices + 4 * row, words); });
    if (!registers_.get<xf::PostTransform>().enable) return;
    const u32 row = registers_.get<xf::PostTexGen>(coord).row;
    check_floats("post-transform matrix", xf::post_matrices + 4 * row, 12);
  }

  /// Visits the first row of each matrix that the draw picks for its position (0) or for a
  /// coordinate (1 to 8).
  void for_each_row(u32 user, auto&& visit) {
    const u32 indices = draw_.layout->matrix_indices;
    if ((indices >> user & 1) == 0) return visit(agreed_row(user));
    const int offset = std::popcount(indices & low_bits(static_cast<int>(user)));
    u64 rows = 0;
    for (u32 vertex = 0; vertex < draw_.count; ++vertex)
      rows |= u64{1} << draw_.vertex(vertex)[offset] % matrix_rows;
    for (; rows != 0; rows &= rows - 1) visit(std::countr_zero(rows));
  }

  /// The CP and XF each keep the default matrix rows. Returns the one in XF, and reports a
  /// difference.
  u32 agreed_row(u32 user) {
    const auto a = registers_.get<cp::MatrixIndexA>();
    const auto b = registers_.get<cp::MatrixIndexB>();
    const u32 cp_row = std::array{a.position, a.tex0, a.tex1, a.tex2, a.tex3,
                                  b.tex4,     b.tex5, b.tex6, b.tex7}[user];
    const u32 xf_row = user == 0 ? registers_.get<xf::MatrixIndexA>().position
                                 : registers_.tex_matrix_row(user - 1);
    if (cp_row == xf_row) return xf_row;
    const bool in_a = user <= 4;
    log_.report(rules::matrix_indices,
                {in_a ? at<cp::MatrixIndexA>() : at<cp::MatrixIndexB>(),
                 in_a ? at<xf::MatrixIndexA>() : at<xf::MatrixIndexB>()},
                fmt::format("the matrix for {} is row {} in the CP, but row {} in XF",
                            user == 0 ? "positions" : fmt::format("coordinate {}", user - 1),
                            cp_row, xf_row));
    return xf_row;
  }

  void check_floats(std::string_view what, u32 first, u32 count) {
    for (u32 address = first; address < first + count; ++address) {
      const float value = registers_.xf_float(address);
      if (std::isfinite(value)) continue;
      return log_.report(
          rules::nan_matrix, {{Bus::xf, address}},
          fmt::format("the {} has {} in {}", what, std::isnan(value) ? "NaN" : "an infinity",
                      register_name(Bus::xf, address)));
    }
  }

  const Registers& registers_;
  const command::Draw& draw_;
  Log& log_;
};

}  // namespace

void check_transform(const Registers& registers, const command::Draw& draw, Log& log) {
  check_inputs(registers, *draw.layout, log);
  check_outputs(registers, log);
  MatrixChecker(registers, draw, log).check();
}

}  // namespace vaquita::hazards
