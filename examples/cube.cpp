// A glossy cube that spins. The pad's stick turns it, and Start ends the program.
//
//   vaquita play examples/cube.dol
//   examples/build examples/cube examples/cube.cpp    # After a change to this file.
#include "runtime/runtime.hpp"

namespace {

constexpr float pi = 3.14159265F;

struct Vec3 {
  float x, y, z;
};
Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator*(Vec3 v, float scale) { return {v.x * scale, v.y * scale, v.z * scale}; }

/// The CPU only estimates 1 / sqrt(x), and Newton's method does the rest.
Vec3 normalized(Vec3 v) {
  const float square = v.x * v.x + v.y * v.y + v.z * v.z;
  double estimate = 0;
  asm("frsqrte %0, %1" : "=d"(estimate) : "d"(double{square}));
  for (int step = 0; step < 2; ++step) estimate *= 1.5 - 0.5 * square * estimate * estimate;
  return v * static_cast<float>(estimate);
}

float wrapped(float angle) {
  return angle > pi ? angle - 2 * pi : angle < -pi ? angle + 2 * pi : angle;
}

/// Taylor's series, for an angle from -pi to pi.
float sine(float angle) {
  float sum = 0;
  float term = angle;
  for (int power = 1; power < 16; power += 2) {
    sum += term;
    term *= -angle * angle / static_cast<float>((power + 1) * (power + 2));
  }
  return sum;
}
float cosine(float angle) { return sine(wrapped(angle + pi / 2)); }

void load_light(u32 number, Rgba8 color, Vec3 towards) {
  constexpr float far_away = 1e6F;
  constexpr float shininess = 90;
  const Vec3 direction = normalized(towards);
  const Vec3 position = direction * far_away;
  // A highlight is brightest where the normal lies halfway between the light and the eye.
  const Vec3 halfway = normalized(direction + Vec3{0, 0, 1});
  const u32 light = xf::lights + number * xf::LightWords::size;
  GX_Load(Bus::xf, light + xf::LightWords::color, to_word(color));
  GX_LoadFloats(light + xf::LightWords::angle_attenuation,
                {0, 0, 1, shininess / 2, 0, 1 - shininess / 2, position.x, position.y, position.z,
                 halfway.x, halfway.y, halfway.z});
}

/// The first colour channel is the diffuse light and the second the highlights, which a second
/// stage of the texture environment (TEV) adds to it.
void set_up_lighting() {
  load_light(0, {230, 225, 210}, {-0.25F, 0.6F, 1});
  load_light(1, {95, 85, 90}, {1, -0.1F, 0.25F});
  set(xf::AmbientColor{48, 48, 62, 255}, 0);
  set(xf::AmbientColor{0, 0, 0, 255}, 1);
  set(xf::MaterialColor{190, 190, 190, 255}, 1);
  set(xf::ChannelControl{.lighting = true, .lights0to3 = 0b11, .attenuate = true}, 1);
  set(xf::ChannelControl{}, 3);
  set(bp::TevOrder{.raster = {RasterSource::color0, RasterSource::color1}});
  set(bp::TevColor{.a = ColorInput::ras, .d = ColorInput::prev, .clamp = true}, 1);
  set(bp::TevAlpha{.d = AlphaInput::prev, .clamp = true}, 1);
}

void use_lighting(bool lit) {
  const u32 channels = lit ? 2 : 1;
  set(cp::VcdLow{.position = AttributeMode::direct,
                 .normal = lit ? AttributeMode::direct : AttributeMode::absent,
                 .color0 = AttributeMode::direct});
  set(xf::InputCounts{.colors = 1, .normals = lit ? 1U : 0U});
  set(xf::ChannelCount{channels});
  set(xf::ChannelControl{.material = ColorSource::vertex,
                         .lighting = lit,
                         .lights0to3 = 0b11,
                         .diffuse = DiffuseFunction::clamp});
  set(bp::GenMode{.channels = channels, .last_stage = channels - 1});
}

void draw_background() {
  constexpr u32 top = to_word({12, 16, 40});
  constexpr u32 bottom = to_word({44, 84, 128});
  constexpr float right = screen_width;
  constexpr float low = screen_height;
  constexpr float far = 0.9999F;
  use_lighting(false);
  GX_UsePixelSpace();
  GX_Begin(Primitive::quads, 4);
  push(0.0F, 0.0F, far, top);
  push(right, 0.0F, far, top);
  push(right, low, far, bottom);
  push(0.0F, low, far, bottom);
}

void place_cube(float yaw, float pitch) {
  constexpr float distance = 6.5F;
  const Vec3 x{cosine(yaw), 0, sine(yaw)};
  const Vec3 y{sine(pitch) * x.z, cosine(pitch), -sine(pitch) * x.x};
  const Vec3 z{-cosine(pitch) * x.z, sine(pitch), cosine(pitch) * x.x};
  GX_LoadFloats(xf::matrices, {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, -distance});
  GX_LoadFloats(xf::normal_matrices, {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z});

  constexpr float zoom = 3.2F;
  constexpr float near = 1;
  constexpr float far = 20;
  GX_LoadFloats(xf::Projection::slot.base, {zoom * screen_height / screen_width, 0, zoom, 0,
                                            -near / (far - near), -far * near / (far - near)});
  set(xf::ProjectionMode{ProjectionKind::perspective});
}

struct Face {
  Vec3 out, across, up;
  Rgba8 color;
};
constexpr Face faces[] = {
    {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {240, 72, 80}},
    {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}, {255, 140, 40}},
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {60, 200, 130}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {50, 140, 255}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}, {255, 205, 60}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {170, 100, 240}},
};

/// The cube is a smaller one with a ball rolled over it. Each line of a face's grid has a place on
/// that core, and a slope that leans its normal round the edge.
struct GridLine {
  float place, slope;
};
constexpr GridLine grid[] = {{-1, -1},     {-1, -0.7F}, {-1, -0.45F}, {-1, -0.25F},
                             {-1, -0.08F}, {0, 0},      {1, 0.08F},   {1, 0.25F},
                             {1, 0.45F},   {1, 0.7F},   {1, 1}};

void push_vertex(const Face& face, GridLine column, GridLine row) {
  constexpr float radius = 0.28F;
  const Vec3 core = face.out + face.across * column.place + face.up * row.place;
  const Vec3 normal = normalized(face.out + face.across * column.slope + face.up * row.slope);
  const Vec3 position = core * (1 - radius) + normal * radius;
  push(position.x, position.y, position.z, normal.x, normal.y, normal.z, to_word(face.color));
}

void draw_cube() {
  use_lighting(true);
  for (const Face& face : faces) {
    for (u32 row = 0; row + 1 < std::size(grid); ++row) {
      GX_Begin(Primitive::triangle_strip, 2 * std::size(grid));
      for (const GridLine column : grid) {
        push_vertex(face, column, grid[row]);
        push_vertex(face, column, grid[row + 1]);
      }
    }
  }
}

}  // namespace

int main() {
  constexpr float spin = 0.012F;
  constexpr float turn_per_stick_step = 0.0006F;
  GX_Init();
  set_up_lighting();

  float yaw = 0.6F;
  float pitch = 0.5F;
  for (Pad pad = read_pad(); (pad.buttons & Pad::start) == 0; pad = read_pad()) {
    yaw = wrapped(yaw + spin + turn_per_stick_step * static_cast<float>(pad.stick_x));
    pitch = wrapped(pitch - turn_per_stick_step * static_cast<float>(pad.stick_y));
    draw_background();
    place_cube(yaw, pitch);
    draw_cube();
    GX_Present();
  }
}
