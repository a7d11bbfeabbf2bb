// hostile_captures DIR COUNT: writes captures of random scenes that are full of NaNs, infinities
// and huge numbers. Other builds replay the very same files, so their pictures can be compared.
#include <fmt/format.h>

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>

#include "base/parse.hpp"
#include "support/awkward_floats.hpp"
#include "support/scene.hpp"

int main(int argc, char** argv) try {
  using namespace vaquita;
  if (argc != 3) throw Error("expected a folder and a count");
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (u32 seed = 0; seed < parse_natural(argv[2]); ++seed) {
    const test::RandomScene scene(seed);
    const Frame frame{SharedBytes(test::with_awkward_floats(scene.commands, seed)),
                      {{0, 0, UpdateKind::texture, SharedBytes(scene.data)}}};
    write_file(folder / fmt::format("{}.dff", seed), encode_dff({{}, {frame}}));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "hostile_captures: %s\n", error.what());
  return 2;
}
