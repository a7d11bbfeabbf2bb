// Every number that the timing model rests on, and how well each is known.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vaquita/base/types.hpp>

namespace vaquita {

enum class Standing : u8 {
  measured,   ///< Read from a console, or fitted to such readings.
  published,  ///< From a patent, a specification or library documentation, or follows from them.
  guessed,
};

struct TimingConstant {
  std::string_view name;
  double value = 0;
  Standing standing{};
  std::string_view meaning;
  double least = 0;  ///< The lowest value that makes sense.
};

/// Times are in GPU clocks. A line is 32 bytes, and a quad is 2x2 pixels.
struct TimingConstants {
  using enum Standing;
  using C = TimingConstant;

  // clang-format off
  C gamecube_mhz       {"gamecube_mhz",       162,  published, "the clock of a GameCube's GPU", 1};
  C wii_mhz            {"wii_mhz",            243,  measured,  "the clock of a Wii's GPU", 1};

  C memory_line        {"memory_line",        2,    published, "clocks to move a line"};
  C refresh_interval   {"refresh_interval",   128,  published, "clocks between refreshes of a line each", 8};
  C memory_latency     {"memory_latency",     20,   guessed,   "clocks from a request to its data"};
  C reads_in_flight    {"reads_in_flight",    16,   published, "reads that share one latency", 1};
  C mem2_slowdown      {"mem2_slowdown",      3,    guessed,   "MEM1 reads that a MEM2 read is worth", 1};

  C parse_bytes        {"parse_bytes",        4,    guessed,   "command bytes parsed in a clock", 0.125};
  C parse_command      {"parse_command",      1,    guessed,   "the fewest clocks for a command"};
  C command_queue      {"command_queue",      4096, guessed,   "bytes fetched ahead", 1};

  C vertex_cache_bytes {"vertex_cache_bytes", 8192, published, "the vertex cache's size", 32};
  C vertex_cache_ways  {"vertex_cache_ways",  8,    published, "its associativity", 1};
  C vertex_cache_line  {"vertex_cache_line",  1,    guessed,   "clocks for each line touched"};
  C vertex_invalidate  {"vertex_invalidate",  2,    published, "clocks to invalidate it"};
  C attribute_queue    {"attribute_queue",    16,   guessed,   "vertices waiting for it", 1};

  C vertex             {"vertex",             4,    measured,  "clocks to transform a position"};
  C channel            {"channel",            1,    measured,  "more for each colour channel"};
  C texgen_row         {"texgen_row",         1,    published, "more for each row of a texgen"};
  C emboss             {"emboss",             8,    guessed,   "more for an emboss texgen"};
  C first_light        {"first_light",        1,    measured,  "more for the first light"};
  C further_light      {"further_light",      8,    measured,  "more for a further light"};
  C other_light        {"other_light",        8,    guessed,   "the same, unless on all of channel 0"};
  C xf_load            {"xf_load",            4,    guessed,   "clocks to start a register load"};
  C xf_load_word       {"xf_load_word",       1,    guessed,   "more for each word"};
  C vertex_queue       {"vertex_queue",       64,   published, "vertices waiting for transform", 1};

  C clip_plane         {"clip_plane",         30,   guessed,   "clocks to cut a triangle at a plane"};
  C setup_triangle     {"setup_triangle",     2,    guessed,   "clocks to set up or cull a triangle"};
  C setup_attribute    {"setup_attribute",    1,    guessed,   "more for a colour or coordinate"};
  C triangle_queue     {"triangle_queue",     4,    guessed,   "triangles waiting for a unit", 1};

  C raster_quad        {"raster_quad",        1,    published, "clocks to rasterise a quad"};
  C empty_quads        {"empty_quads",        0.4,  guessed,   "quads visited in vain, per triangle"};
  C early_z_quad       {"early_z_quad",       1,    published, "clocks to test a quad early"};
  C quad_queue         {"quad_queue",         32,   guessed,   "quads waiting for a unit", 1};

  C filter_pass        {"filter_pass",        1,    published, "clocks to filter a quad once"};
  C tag_invalidate     {"tag_invalidate",     0.25, published, "clocks to drop a texture cache tag"};
  C tev_stage          {"tev_stage",          1,    published, "clocks for a quad in one TEV stage"};
  C pixel_quad         {"pixel_quad",         1,    published, "clocks to blend and write a quad"};
  C antialiased_quad   {"antialiased_quad",   2,    published, "the same with antialiasing"};

  C copy_quad          {"copy_quad",          1,    published, "clocks to copy four pixels"};
  C copy_tile          {"copy_tile",          80,   measured,  "more for each 32x32 tile"};
  C drain              {"drain",              90,   published, "clocks to write the pixel control"};
  C register_write     {"register_write",     1,    guessed,   "clocks for a BP write in each unit"};
  // clang-format on

  /// Applies lines of "name = value [standing]", where # opens a comment. A value that changes
  /// counts as guessed unless its line says otherwise. Throws Error, as "ORIGIN:LINE: CAUSE".
  void parse(std::string_view text, std::string_view origin);
  /// Throws Error if a value is out of range.
  void check() const;
  /// All of them, as `parse` reads them.
  std::string to_text() const;
};

struct TimingOptions {
  std::optional<Console> console{};  ///< Whose clock rate applies; by default, the Memory's.
  TimingConstants constants{};
};

}  // namespace vaquita
