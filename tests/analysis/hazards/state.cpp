#include "analysis/hazards/checked.hpp"

namespace vaquita::test {
namespace {

const std::string bare_point =
    "\nvcd_low color0=absent\ninput_counts colors=0\ndraw points\n 0 0 0.5\n";

}  // namespace

TEST_CASE("the start-up state has no hazards") {
  CHECK(fired(point + "copy to_xfb clear") == "nothing");
}

TEST_CASE("state is judged only when something is drawn with it") {
  CHECK(fired("input_counts colors=2\ndraw quads\ninput_counts colors=1" + point) == "nothing");
}

TEST_CASE("cp-xf-input-mismatch") {
  const std::string wrong = GENERATE("colors=0", "normals=1", "tex_coords=1");
  CHECK(fired("input_counts " + wrong + point) == "cp-xf-input-mismatch");

  const std::string three_normals = R"(
    vcd_low normal=index8
    vcd_high tex3=index8
    vat_a three_normals
    draw points
      0 0 0.5, 0, 1 2 3 4, 0)";
  CHECK(fired("input_counts normals=1 tex_coords=1" + three_normals) == "cp-xf-input-mismatch");
  CHECK(fired("input_counts normals=2 tex_coords=1" + three_normals) == "nothing");
}

TEST_CASE("cp-xf-matrix-index-mismatch") {
  CHECK(fired("matrix_index_a position=60" + point) == "cp-xf-matrix-index-mismatch");
  CHECK(fired(textured + "cp_matrix_index_a tex0=0" + point) == "cp-xf-matrix-index-mismatch");
  CHECK(fired("matrix_index_a position=60\ncp_matrix_index_a position=60" + point) == "nothing");
  CHECK(fired("cp_matrix_index_a tex0=0" + point) == "nothing");
}

TEST_CASE("xf-bp-texgen-mismatch") {
  CHECK(fired("texgen_count 1" + point) == "xf-bp-texgen-mismatch");
  CHECK(fired("texgen_count 1\ngen_mode tex_coords=1" + point) == "nothing");
}

TEST_CASE("xf-bp-channel-mismatch") {
  CHECK(fired("channel_count 2" + point) == "xf-bp-channel-mismatch");
  CHECK(fired("channel_count 2\ngen_mode channels=2" + point) == "nothing");
}

TEST_CASE("non-power-of-two-wrap") {
  const std::string wide = textured + "texture_image width=12\ntexture_mode ";
  CHECK(fired(wide + "wrap_s=repeat" + point) == "non-power-of-two-wrap");
  CHECK(fired(wide + "wrap_t=mirror\ntexture_image height=6" + point) == "non-power-of-two-wrap");
  CHECK(fired(wide + "wrap_t=repeat" + point) == "nothing");
  CHECK(fired(wide + "wrap_s=repeat\ntev_color d=ras" + point) == "nothing");
}

TEST_CASE("non-power-of-two-mipmaps") {
  const std::string mipmapped = textured + "texture_mode mip=linear\ntexture_lod max=16\n";
  CHECK(fired(mipmapped + "texture_image height=12" + point) == "non-power-of-two-mipmaps");
  CHECK(fired(mipmapped + "texture_image height=16" + point) == "nothing");
  CHECK(fired(mipmapped + "texture_image height=12\ntexture_lod max=0" + point) == "nothing");
}

TEST_CASE("disabled-indirect-stage") {
  CHECK(fired(textured + "indirect matrix=m0" + point) == "disabled-indirect-stage");
  CHECK(fired(textured + "indirect matrix=m0\ngen_mode indirect_stages=1" + point) == "nothing");
  CHECK(fired(textured + "indirect wrap_s=w16" + point) == "nothing");
}

TEST_CASE("ungenerated-coordinate") {
  CHECK(fired(textured + "tev_order coord0=1" + point) == "ungenerated-coordinate");
  CHECK(fired(textured +
              "indirect matrix=m0\ngen_mode indirect_stages=1\nindirect_sources coord0=2" +
              point) == "ungenerated-coordinate");
  CHECK(fired(textured + "tev_order coord1=1 textured1" + point) == "nothing");
}

TEST_CASE("absent-vertex-color") {
  CHECK(fired(bare_point) == "absent-vertex-color");
  const std::string from_register = "channel_control[0] material=reg\n";
  CHECK(fired(from_register + bare_point) == "nothing");
  CHECK(fired(from_register + "blend_mode blend src=src_alpha" + bare_point) ==
        "absent-vertex-color");
  CHECK(fired("channel_control material=reg lighting ambient=vertex" + bare_point) ==
        "absent-vertex-color");
  CHECK(fired(textured + bare_point) == "nothing");
}

TEST_CASE("disabled-color-channel") {
  CHECK(fired("tev_order raster0=color1" + point) == "disabled-color-channel");
  CHECK(fired("tev_order raster0=color1\ntev_color d=one" + point) == "nothing");
}

TEST_CASE("unwritten-prev") {
  const std::string second_reads = "gen_mode last_stage=1\ntev_color[1] d=prev\n";
  CHECK(fired("tev_color b=prev c=ras" + point) == "unwritten-prev");
  CHECK(fired(second_reads + "tev_color[0] dest=c0" + point) == "unwritten-prev");
  CHECK(fired("alpha_test func0=greater\ntev_alpha d=prev" + point) == "unwritten-prev");
  CHECK(fired(second_reads + point) == "nothing");
  CHECK(fired("tev_color b=prev c=zero" + point) == "nothing");
}

TEST_CASE("nan-in-matrix") {
  CHECK(fired("matrix[2] 0 0 nan 0" + point) == "nan-in-matrix");
  CHECK(fired("projection[4] inf" + point) == "nan-in-matrix");
  CHECK(fired(textured + "matrix[61] nan 0 0 0" + point) == "nan-in-matrix");
  CHECK(fired(textured + "post_matrix[63] nan 0 0 0" + point) == "nan-in-matrix");
  CHECK(fired("normal_matrix nan 0 0\nchannel_control lighting lights0to3=1" + point) ==
        "nan-in-matrix");
  CHECK(fired("matrix[3] nan 0 0 0\nmatrix[61] nan 0 0 0\nnormal_matrix nan 0 0" + point) ==
        "nothing");

  const std::string palette = "matrix[7] nan 0 0 0\nvcd_low position_matrix\ndraw points\n";
  CHECK(fired(palette + "0, 0 0 0, 1 2 3 4\n6, 0 0 0, 1 2 3 4") == "nan-in-matrix");
  CHECK(fired(palette + "0, 0 0 0, 1 2 3 4\n9, 0 0 0, 1 2 3 4") == "nothing");
}

TEST_CASE("early-z-alpha-test") {
  const std::string early = "pixel_control early_z\n";
  const std::string cut_out = "alpha_test func0=greater ref0=128\n";
  CHECK(fired(early + cut_out + point) == "early-z-alpha-test");
  CHECK(fired(cut_out + point) == "nothing");
  CHECK(fired(early + cut_out + "z_mode write=off" + point) == "nothing");
  CHECK(fired(early + cut_out + "alpha_test logic=either" + point) == "nothing");
  CHECK(fired(early + "alpha_test func0=greater_equal ref0=0" + point) == "nothing");
}

TEST_CASE("early-z-transparent-texels") {
  const std::string blended =
      "pixel_control early_z\nblend_mode blend src=src_alpha\nalpha_test func0=greater ";
  CHECK(fired(textured + blended + "ref0=0" + point) == "early-z-transparent-texels");
  CHECK(fired(textured + blended + "ref0=1" + point) == "early-z-alpha-test");
  CHECK(fired(blended + "ref0=0" + point) == "nothing");
}

TEST_CASE("z16-without-multisampling is only a note") {
  const std::string z16 = "pixel_control format=rgb565_z16\n";
  CHECK(fired(z16 + point) == "z16-without-multisampling");
  CHECK(findings_of(z16 + point).at(0).severity == Severity::note);
  CHECK(fired(z16 + "gen_mode multisample" + point) == "nothing");
}

}  // namespace vaquita::test
