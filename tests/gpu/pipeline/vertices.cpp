#include "point_rig.hpp"

namespace vaquita::test {
namespace {

/// Makes up vertices in a random format. It reads the format from the raw words, by its own table.
class RandomVertices {
 public:
  RandomVertices(Random& random, PointRig& rig) : random_(random), rig_(rig) {
    for (u32& mode : modes_) mode = random.below(4);
    modes_[0] = random.between(1, 3);
    if (modes_[2] == 0) modes_[3] = 0;
    for (u32& word : vat_) word = random.word();
    for (const int color : {14, 18})
      vat_[0] = (vat_[0] & ~(7U << color)) | random.below(6) << color;

    u32 descriptor = 0;
    for (u32 array = 0; array < attribute_count; ++array) {
      descriptor |= modes_[array] << 2 * array;
      rig.set(cp::ArrayBase{base(array)}, array);
      rig.set(cp::ArrayStride{stride}, array);
    }
    rig.load_cp(0x50, matrices_ | (descriptor & 0xFF) << 9);
    rig.load_cp(0x60, descriptor >> 8);
    for (u32 word = 0; word < 3; ++word) rig.load_cp(0x70 + 0x10 * word + number_, vat_[word]);
  }

  void check(u16 count) {
    stream_.begin_draw(Primitive::points, number_, count);
    std::vector<VertexTrace> expected;
    for (u32 vertex = 0; vertex < count; ++vertex) expected.push_back(put_vertex(3 * vertex));
    rig_.append(stream_.bytes());
    for (u32 vertex = 0; vertex < count; ++vertex) {
      const VertexTrace& actual = rig_.traces().at(vertex);
      REQUIRE(actual.matrix_row == expected[vertex].matrix_row);
      REQUIRE(actual.position == expected[vertex].position);
      REQUIRE(actual.tex_coords == expected[vertex].tex_coords);
      if (modes_[1] != 0) REQUIRE(actual.normal == expected[vertex].normal);
      if (modes_[2] != 0) REQUIRE(actual.colors[0] == expected[vertex].colors[0]);
      if (modes_[3] != 0) REQUIRE(actual.colors[1] == expected[vertex].colors[1]);
    }
    if (modes_[2] != 0) REQUIRE(rig_.shown() == opaque(expected.back().colors[0]));
  }

 private:
  static constexpr u32 stride = 41;
  static constexpr u32 base(u32 array) { return 0x1001 + 0x8000 * array; }

  /// Bit 32 is bit 0 of the second word, and so on.
  u32 field(int bit, int width) const { return vat_[bit / 32] >> bit % 32 & low_bits(width); }

  float put_number(u32 type, u32 shift) {
    const u32 bits = random_.word();
    if (type >= 4) {
      const float value = random_.real(-100, 100);
      data_.put(value);
      return value;
    }
    type < 2 ? data_.put(static_cast<u8>(bits)) : data_.put(static_cast<u16>(bits));
    const int width = type < 2 ? 8 : 16;
    const int value = type % 2 == 1 ? sign_extend(bits, width) : bits & low_bits(width);
    return std::ldexp(static_cast<float>(value), -static_cast<int>(shift));
  }

  /// For a position or a texture coordinate, whose count bit comes just before its type.
  void put_numbers(std::span<float> values, int count_bit, int shift_bit) {
    const u32 shift = field(30, 1) == 1 ? field(shift_bit, 5) : 0;
    for (float& value : values.first(values.size() - 1 + field(count_bit, 1)))
      value = put_number(field(count_bit + 1, 3), shift);
  }

  Rgba8 put_color(u32 type) {
    const u32 bits = random_.word();
    for (int byte = std::array{2, 3, 4, 2, 3, 4}[type] - 1; byte >= 0; --byte)
      data_.put(static_cast<u8>(bits >> 8 * byte));
    if (type == 0) return from_rgb565(bits);
    const int width = std::array{0, 8, 8, 4, 6, 8}[type];
    const int last = type == 1 ? 2 : 3;
    return make_color([&](int c) {
      return c == 3 && type < 3 ? u8{255} : widen(bits >> width * (last - c), width);
    });
  }

  /// Moves the data written so far into the stream, or into an array and its index into the stream.
  void place(u32 array, u32 index, u32 skip = 0) {
    const std::vector<u8> bytes = data_.take();
    if (modes_[array] == 1) return stream_.append(bytes);
    if (modes_[array] == 3) index += 300;
    modes_[array] == 2 ? stream_.put(static_cast<u8>(index)) : stream_.put(static_cast<u16>(index));
    rig_.memory().write(base(array) + index * stride + skip, bytes);
  }

  Vector put_normals(u32 index) {
    const u32 type = field(10, 3);
    const u32 shift = std::array{7, 6, 15, 14}[type % 4];
    std::array<Vector, 3> vectors{};
    const bool apart = field(31, 1) == 1;
    for (u32 which = 0; which <= 2 * field(9, 1); ++which) {
      for (float& value : vectors[which]) value = put_number(type, shift);
      if (apart) place(1, index + which, which * static_cast<u32>(data_.size()));
    }
    if (!apart) place(1, index);
    return vectors[0];
  }

  VertexTrace put_vertex(u32 index) {
    VertexTrace vertex;
    for (int matrix = 0; matrix < std::popcount(matrices_); ++matrix) {
      const u8 row = random_.byte();
      stream_.put(row);
      if (matrix == 0 && matrices_ % 2 == 1) vertex.matrix_row = row % 64;
    }
    put_numbers(vertex.position, 0, 4);
    place(0, index);
    if (modes_[1] != 0) vertex.normal = put_normals(index);
    for (int color = 0; color < 2 && modes_[2 + color] != 0; ++color) {
      vertex.colors[color] = put_color(field(14 + 4 * color, 3));
      place(2 + color, index);
    }
    constexpr std::array count_bits{21, 32, 41, 50, 59, 69, 78, 87};
    for (u32 coord = 0; coord < 8; ++coord) {
      if (modes_[4 + coord] == 0) continue;
      put_numbers(vertex.tex_coords[coord], count_bits[coord],
                  coord == 4 ? 64 : count_bits[coord] + 4);
      place(4 + coord, index);
    }
    return vertex;
  }

  Random& random_;
  PointRig& rig_;
  u32 number_ = random_.below(8);
  u32 matrices_ = random_.below(512);
  std::array<u32, attribute_count> modes_{};
  std::array<u32, 3> vat_{};
  Encoder data_;
  Encoder stream_;
};

TEST_CASE_METHOD(PointRig, "Random vertex formats decode") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    RandomVertices(random, *this).check(static_cast<u16>(random.between(1, 20)));
  }
}

TEST_CASE_METHOD(Rig,
                 "A position index of all ones skips the vertex, and its neighbours close up") {
  Encoder corners;
  corners.put(0.0F, 0.0F, 0.5F, 8.0F, 0.0F, 0.5F, 0.0F, 8.0F, 0.5F, 8.0F, 8.0F, 0.5F);
  memory().write(0x1000, corners.bytes());
  memory().write(0x2000 + 4 * 0xFF, std::vector<u8>{255, 0, 0, 255});
  set(cp::ArrayBase{0x1000});
  set(cp::ArrayStride{12});
  set(cp::ArrayBase{0x2000}, 2);
  set(cp::ArrayStride{4}, 2);
  const AttributeMode mode = GENERATE(AttributeMode::index8, AttributeMode::index16);
  set(cp::VcdLow{.position = mode, .color0 = AttributeMode::index8});
  begin_draw(Primitive::triangle_strip, 0, 6);
  for (const int index : {-1, 0, 1, -1, 2, 3}) {
    mode == AttributeMode::index8 ? put(static_cast<u8>(index)) : put(static_cast<u16>(index));
    put(u8{0xFF});  // For a colour it is an ordinary index.
  }
  CHECK(difference(gpu().color_buffer({0, 0, 8, 8}), Image(8, 8, red)) == "");
}

TEST_CASE_METHOD(Rig, "Vertices that share a position index keep their own colours") {
  Encoder corners;
  corners.put(0.0F, 0.0F, 0.5F, 8.0F, 0.0F, 0.5F, 8.0F, 8.0F, 0.5F, 0.0F, 8.0F, 0.5F);
  memory().write(0x1000, corners.bytes());
  set(cp::ArrayBase{0x1000});
  set(cp::ArrayStride{12});
  set(bp::BlendMode{
      .blend = true, .color_write = true, .src = BlendFactor::one, .dst = BlendFactor::one});
  // Matrix indices push the colour into the second half of the bytes that are compared.
  const u32 matrices = GENERATE(0U, 0xFFU);
  const AttributeMode mode = GENERATE(AttributeMode::index8, AttributeMode::index16);
  set(cp::VcdLow{.tex_matrices = static_cast<u8>(matrices),
                 .position = mode,
                 .color0 = AttributeMode::direct});
  begin_draw(Primitive::quads, 0, 4 * 6);
  for (const int level : {1, 2, 1, 4, 8, 2}) {
    for (int corner = 0; corner < 4; ++corner) {
      for (int index = 0; index < std::popcount(matrices); ++index) put(u8{60});
      mode == AttributeMode::index8 ? put(static_cast<u8>(corner)) : put(static_cast<u16>(corner));
      put(u8{0}, u8{0}, static_cast<u8>(level), u8{255});
    }
  }
  CHECK(difference(gpu().color_buffer({0, 0, 8, 8}), Image(8, 8, Rgba8{0, 0, 18})) == "");
}

TEST_CASE_METHOD(Rig, "Each vertex may name its own matrix, at any row") {
  load_floats(xf::matrices + 4 * 7, {1, 0, 0, 30, 0, 1, 0, 0, 0, 0, 1, 0});
  set(cp::VcdLow{.position_matrix = true, .position = AttributeMode::direct});
  begin_draw(Primitive::quads, 0, 4);
  put(u8{0}, 2.0F, 2.0F, 0.5F, u8{7}, 2.0F, 2.0F, 0.5F);
  put(u8{7}, 2.0F, 6.0F, 0.5F, u8{0}, 2.0F, 6.0F, 0.5F);
  CHECK(drawn_area() == Rect{2, 2, 32, 6});
}

TEST_CASE_METHOD(PointRig, "A vertex with no colour gets the one sent 16 colours ago") {
  const auto colorless = [&] {
    set(cp::VcdLow{.position = AttributeMode::direct});
    set(cp::VcdHigh{});
    begin_draw(Primitive::points, 0, 1);
    put_vector({});
    return shown();
  };
  const auto send_greys = [&](int first, int last) {
    std::vector<Vertex> points;
    for (int level = first; level <= last; ++level) points.push_back({.color = grey(level)});
    draw(Primitive::points, points);
  };
  send_greys(1, 15);
  CHECK(colorless() == white);
  send_greys(16, 20);
  CHECK(colorless() == grey(5));
  CHECK(colorless() == grey(5));
  send_greys(21, 100);
  CHECK(colorless() == grey(85));
}

TEST_CASE_METHOD(PointRig, "A vertex with no normal takes the last one through the new matrix") {
  load_floats(xf::lights + xf::LightWords::position, {0, 0, 100});
  load(Bus::xf, xf::lights + xf::LightWords::color, 0xC8C8C8FF);
  set(xf::ChannelControl{.lighting = true, .lights0to3 = 1, .diffuse = DiffuseFunction::clamp});
  set(cp::VcdLow{.position = AttributeMode::direct, .normal = AttributeMode::direct});
  begin_draw(Primitive::points, 0, 2);
  for (const Vector vector : {Vector{}, Vector{0, 1, 0}, Vector{}, Vector{1, 0, 0}})
    put_vector(vector);
  CHECK(shown() == black);

  load_floats(xf::normal_matrices, {0, 0, 1, 0, 1, 0, 1, 0, 0});
  draw(Primitive::points, {{0, 0, 0}});
  CHECK(shown() == grey(200));
}

TEST_CASE_METHOD(PointRig, "A lone second colour feeds the first channel") {
  set(cp::VcdLow{.position = AttributeMode::direct, .color1 = AttributeMode::direct});
  begin_draw(Primitive::points, 0, 1);
  put_vector({});
  put_color(green);
  CHECK(shown() == green);
}

}  // namespace
}  // namespace vaquita::test
