// The matrices that the selected draw uses, then the whole palette.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class MatricesPanel final : public Panel {
 public:
  explicit MatricesPanel(Workspace& workspace) : Panel(workspace, "Matrices") {}

  void show() override {
    const Registers& registers = work.registers().now;
    choose_scope(work);
    show_projection();
    const u32 row = registers.get<xf::MatrixIndexA>().position;
    if (registers.get<cp::VcdLow>().position_matrix)
      wrapped("These vertices name their own matrices: see the palette.", color::changed);
    show_matrix("Position", xf::matrices, row, 3, 4);
    show_matrix("Normal", xf::normal_matrices, row % 32, 3, 3);

    heading("Viewport: scale, offset");
    edit_floats(work, xf::ViewportScale::slot.base, 2, 3);

    for (u32 coord = 0; coord < std::min(registers.get<xf::TexGenCount>().count, 8U); ++coord) {
      const auto texgen = registers.get<xf::TexGen>(coord);
      if (texgen.type != TexGenType::matrix) continue;
      show_matrix(fmt::format("Texgen {}", coord), xf::matrices, registers.tex_matrix_row(coord),
                  texgen.output == TexGenOutput::st ? 2 : 3, 4);
      if (registers.get<xf::PostTransform>().enable)
        show_matrix(fmt::format("After texgen {}", coord), xf::post_matrices,
                    registers.get<xf::PostTexGen>(coord).row, 3, 4);
    }
    ImGui::Spacing();
    show_bank("Palette", xf::matrices, 64, 4);
    show_bank("Normal palette", xf::normal_matrices, 32, 3);
    show_bank("Post-transform palette", xf::post_matrices, 64, 4);
  }

 private:
  void show_projection() {
    using enum inspect::Quantity;
    const ProjectionKind kind = work.registers().now.get<xf::ProjectionMode>().kind;
    heading(fmt::format("Projection, {}", name_of(kind)));
    edit_quantities(work, {field_of_view, aspect, left, right, bottom, top, near_plane, far_plane});
    for (u32 term = 0; term < xf::Projection::slot.count; term += 2) {
      caption(fmt::format("p{}, p{}", term, term + 1));
      ImGui::SameLine(em(8.5F));
      edit_floats(work, xf::Projection::slot.address(term), 1, 2);
    }
  }

  void show_matrix(const std::string& name, u32 bank, u32 row, u32 rows, u32 columns) {
    ImGui::PushID(name.c_str());
    heading(fmt::format("{}, from row {}", name, row));
    edit_floats(work, bank + row * columns, rows, columns);
    ImGui::PopID();
  }

  void show_bank(const char* name, u32 bank, u32 rows, u32 columns) {
    if (!ImGui::TreeNodeEx(name, ImGuiTreeNodeFlags_SpanAvailWidth)) return;
    for (u32 row = 0; row < rows; ++row) {
      caption(fmt::format("{:2}", row));
      edit_floats(work, bank + row * columns, 1, columns);
    }
    ImGui::TreePop();
  }
};

}  // namespace

std::unique_ptr<Panel> matrices_panel(Workspace& work) {
  return std::make_unique<MatricesPanel>(work);
}

}  // namespace vaquita::viewer
