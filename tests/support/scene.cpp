#include "support/scene.hpp"

#include "support/random.hpp"
#include "support/rig.hpp"

namespace vaquita::test {
namespace {

class SceneWriter : public Script {
 public:
  SceneWriter(u32 seed, std::vector<u8>& data) : random_(seed), data_(data) {
    data_ = random_.bytes(noise_size);
  }

  void start() {
    for (u32 row = 3; row < 12; ++row) load_reals(xf::matrices + 4 * row, 4, -1, 1);
    load_reals(xf::post_matrices, 12, -1, 1);
    for (u32 light = xf::lights; light < xf::lights + 8 * xf::LightWords::size;
         light += xf::LightWords::size) {
      load(Bus::xf, light + xf::LightWords::color, random_.word());
      load_reals(light + xf::LightWords::angle_attenuation, 12, -0.5F, 2);
    }
    for (u32 array = 0; array < 16; ++array) {
      set(cp::ArrayBase{random_.below(0x1000)}, array);
      set(cp::ArrayStride{random_.below(40)}, array);
    }
    for (u32 map = 0; map < 8; ++map) change_texture(map);
    change_framebuffer();
    set(bp::ClearBlueGreen{90, 40});
    start_copy(RandomScene::area, {.clear = true});
    change_geometry();
    change_shading();
    change_pixel_engine();
  }

  void step() {
    if (random_.one_in(2)) change_geometry();
    if (random_.one_in(2)) change_shading();
    if (random_.one_in(2)) change_pixel_engine();
    if (random_.one_in(3)) change_texture(random_.below(8));
    if (random_.one_in(12)) change_framebuffer();
    if (random_.one_in(10)) copy_to_texture();
    if (random_.one_in(8)) set(bp::Token{random_.below(0x1'0000)});
    if (random_.one_in(8)) invalidate_vertex_cache();
    if (random_.one_in(8))
      load_indexed({15, random_.below(99), xf::lights + xf::LightWords::color, 1});

    Encoder vertices = random_draw();
    if (!random_.one_in(4)) return append(vertices.bytes());
    vertices.pad();
    call_list(static_cast<u32>(data_.size()), static_cast<u32>(vertices.size()));
    data_.insert(data_.end(), vertices.bytes().begin(), vertices.bytes().end());
  }

  void display() {
    copy_filter({8, 8, 10, 12, 10, 8, 8});
    set(bp::CopyYScale{static_cast<u32>(random_.between(200, 256))});
    start_copy(RandomScene::area,
               {.gamma = random_.up_to(Gamma::g2_2), .y_scale = true, .to_xfb = true});
  }

 private:
  static constexpr u32 noise_size = 0x2'0000;

  template <Register R>
  void scramble() {
    for (u32 index = 0; index < R::slot.count; ++index) set(random_.fields<R>(), index);
  }
  void load_reals(u32 address, u32 count, float least, float most) {
    for (u32 word = 0; word < count; ++word)
      load_floats(address + word, {random_.real(least, most)});
  }
  u32 noise_line() { return random_.below(noise_size / 2 / line_size); }

  void change_geometry() {
    viewport(random_.real(-9, 9), random_.real(-9, 9), 200, 140);
    if (random_.one_in(2)) {
      projection(ProjectionKind::perspective, {1.5F, 0, 1.5F, 0, -0.25F, -1.25F});
    } else {
      projection(ProjectionKind::orthographic, {0.7F, 0, 0.7F, 0, -0.25F, -1.25F});
    }
    const int inset = random_.one_in(4) ? random_.between(1, 40) : 0;
    scissor({inset, inset, RandomScene::area.right - inset, RandomScene::area.bottom - inset});
    set(xf::ClipDisable{.cutting = random_.one_in(10)});
    set(bp::LinePoint{random_.below(40), random_.below(60), random_.below(8), random_.below(8)});
    scramble<xf::ChannelControl>();
    scramble<xf::AmbientColor>();
    scramble<xf::MaterialColor>();
    scramble<xf::PostTransform>();
    set(xf::MatrixIndexA{0, 60, 3, 6, 9});
    for (u32 coord = 0; coord < 8; ++coord) {
      auto texgen = random_.fields<xf::TexGen>();
      texgen.type =
          coord > 0 && random_.one_in(4) ? random_.up_to(TexGenType::color1) : TexGenType::matrix;
      texgen.source =
          random_.pick({TexGenSource::position, TexGenSource::normal, TexGenSource::tex0});
      texgen.emboss_source = 0;
      set(texgen, coord);
      set(xf::PostTexGen{random_.pick({0U, 61U}), random_.one_in(4)}, coord);
      set(bp::CoordScaleS{.size_minus_1 = random_.below(200), .point_offset = true}, coord);
      set(bp::CoordScaleT{.size_minus_1 = random_.below(200)}, coord);
    }
  }

  void change_shading() {
    const bool elaborate = random_.one_in(2);
    mode_.tex_coords = random_.below(elaborate ? 9 : 3);
    mode_.channels = random_.between(1, 2);
    mode_.last_stage = random_.below(elaborate ? random_.pick({3, 16}) : 1);
    mode_.indirect_stages = elaborate ? random_.below(5) : 0;
    mode_.cull = random_.pick({Cull::none, Cull::none, Cull::back, Cull::front});
    mode_.z_freeze = random_.one_in(10);
    set(mode_);
    set(xf::TexGenCount{mode_.tex_coords});
    set(xf::ChannelCount{mode_.channels});
    scramble<bp::TevOrder>();
    scramble<bp::TevKonstSelect>();
    scramble<bp::TevRedAlpha>();
    scramble<bp::TevBlueGreen>();
    scramble<bp::TevColor>();
    scramble<bp::TevAlpha>();
    scramble<bp::IndirectMatrixColumn>();
    scramble<bp::IndirectScale>();
    scramble<bp::IndirectSources>();
    for (u32 stage = 0; stage <= mode_.last_stage; ++stage)
      set(elaborate ? random_.fields<bp::IndirectCommand>() : bp::IndirectCommand{}, stage);
    // Most random stages give a flat colour, which would hide faults in what comes before them.
    set(bp::TevOrder{{random_.below(8), random_.below(8)}, {}, {true, true}}, mode_.last_stage / 2);
    set(bp::TevColor{ColorInput::ras, ColorInput::tex, ColorInput::half,
                     elaborate ? ColorInput::prev : ColorInput::zero},
        mode_.last_stage);

    set(random_.one_in(4) ? random_.fields<bp::AlphaTest>() : bp::AlphaTest{});
    set(random_.one_in(6) ? random_.fields<bp::DepthTexture>() : bp::DepthTexture{});
    set(bp::FogA{random_.real(0, 1)});
    set(bp::FogBMagnitude{0xA0'0000});
    set(bp::FogBShift{1});
    set(bp::FogMode{random_.real(0, 1), random_.up_to(ProjectionKind::orthographic),
                    random_.one_in(3) ? random_.up_to(FogCurve::reverse_exp2) : FogCurve::off});
    scramble<bp::FogRange>();
    scramble<bp::FogRangeFactors>();
    scramble<bp::FogColor>();
  }

  void change_texture(u32 map) {
    const auto side = [&] { return random_.pick({1U, 8U, 13U, 32U, 64U}); };
    bind_texture(map,
                 {static_cast<TextureFormat>(random_.pick({0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 14})),
                  side(), side(), 1 + random_.below(4)},
                 noise_line() * line_size);
    set(random_.fields<bp::TextureMode>(), map);
    set(bp::TexturePalette{random_.below(4), random_.up_to(PaletteFormat::rgb5a3)}, map);
    set(bp::PaletteSource{noise_line()});
    set(bp::PaletteLoad{random_.below(4), 64});

    auto region = Registers::startup().get<bp::TextureEvenRegion>(map);
    region.preloaded = random_.one_in(5);
    set(region, map);
    if (!region.preloaded) return;
    set(bp::PreloadSource{noise_line()});
    set(bp::PreloadDestination{region.line});
    set(bp::Preload{256, random_.up_to(PreloadKind::bits32)});
  }

  void change_framebuffer() {
    control_ = {random_.up_to(PixelFormat::rgb565_z16), random_.up_to(DepthEncoding::far)};
    mode_.multisample = control_.format == PixelFormat::rgb565_z16 && !random_.one_in(3);
    set(control_);
    set(mode_);
    const auto place = [&] { return mode_.multisample ? 1 + random_.below(11) : 6; };
    for (u32 pixel = 0; pixel < 4; ++pixel)
      set(bp::SamplePositions{{place(), place(), place()}, {place(), place(), place()}}, pixel);
  }

  void change_pixel_engine() {
    control_.early_z = random_.one_in(2);
    set(control_);
    set(random_.one_in(3) ? random_.fields<bp::ZMode>()
                          : bp::ZMode{true, Compare::less_equal, true});
    auto blend =
        random_.one_in(2) ? random_.fields<bp::BlendMode>() : bp::BlendMode{.alpha_write = true};
    blend.color_write = !random_.one_in(10);
    set(blend);
    scramble<bp::ConstantAlpha>();
    set(bp::FieldMask{!random_.one_in(12), !random_.one_in(12)});
  }

  /// Copies over the noise that textures are made of.
  void copy_to_texture() {
    auto control = random_.fields<bp::Copy>();
    control.to_xfb = false;
    control.set_format(random_.up_to(CopyFormat::gb8));
    const Point corner{2 * random_.between(0, 60), 2 * random_.between(0, 30)};
    const u32 address = noise_line() * line_size;
    start_copy({corner.x, corner.y, corner.x + 64, corner.y + 64}, control, address);
    if (random_.one_in(2)) invalidate_textures();
    bind_texture(random_.below(8), {texture_format_of(control.format()), 64, 64}, address);
  }

  /// Positions wander through the view, in steps that give tiny, middling or clipped triangles.
  Encoder random_draw() {
    const auto attribute = [&] {
      return random_.pick({AttributeMode::absent, AttributeMode::index8, AttributeMode::index8});
    };
    const cp::VcdLow descriptor{
        .position = AttributeMode::direct, .normal = attribute(), .color0 = attribute()};
    set(descriptor);
    set(cp::VcdHigh{{AttributeMode::direct}});
    set(cp::VatA{.position_xyz = true,
                 .position_type = ComponentType::float32,
                 .three_normals = random_.one_in(2),
                 .normal_type = random_.up_to(ComponentType::int16),
                 .color0_type = random_.up_to(ColorType::rgba8),
                 .tex0_st = true,
                 .tex0_type = ComponentType::int8,
                 .tex0_shift = 6,
                 .dequantize = true});

    const float stride = random_.pick({0.04F, 0.4F, 1.0F, 5.0F});
    const auto count = static_cast<u16>(random_.below(stride < 0.1F   ? 900
                                                      : stride < 0.5F ? 60
                                                                      : 10));
    Encoder draw;
    draw.begin_draw(random_.up_to(Primitive::points), 0, count);
    std::array<float, 3> at{random_.real(-1, 1), random_.real(-1, 1), random_.real(-4, -1)};
    for (u32 vertex = 0; vertex < count; ++vertex) {
      for (float& coordinate : at) {
        const float move = random_.real(-stride, stride);
        draw.put(coordinate + move);
        if (stride < 0.1F) coordinate += move;
      }
      for (const AttributeMode mode : {descriptor.normal, descriptor.color0})
        if (mode != AttributeMode::absent) draw.put(random_.byte());
      draw.put(static_cast<u16>(random_.word()));
    }
    return draw;
  }

  Random random_;
  std::vector<u8>& data_;
  bp::GenMode mode_;
  bp::PixelControl control_;
};

}  // namespace

RandomScene::RandomScene(u32 seed, int draws) {
  SceneWriter writer(seed, data);
  writer.start();
  for (int draw = 0; draw < draws; ++draw) writer.step();
  writer.display();
  commands = writer.take();
}

}  // namespace vaquita::test
