// fuzz_seeds DIR: writes a first corpus for each fuzzer, in a folder of its name.
#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>

#include "console/loading/files.hpp"
#include "support/scene.hpp"

int main(int argc, char** argv) try {
  using namespace vaquita;
  const std::filesystem::path root = argc > 1 ? argv[1] : ".";
  for (const char* target : {"commands", "capture", "assembler", "executable"})
    std::filesystem::create_directories(root / target);
  for (u32 seed = 0; seed < 64; ++seed) {
    const test::RandomScene scene(seed, 1 + static_cast<int>(seed % 3));
    const std::string name = std::to_string(seed);
    const SharedBytes data({scene.data.begin(), scene.data.begin() + 256});
    const Capture capture{
        {}, {{SharedBytes(scene.commands), {{100, 0, UpdateKind::texture, data}}, {}}}};
    write_file(root / "commands" / name, scene.commands);
    write_file(root / "capture" / name, encode_dff(capture));
    write_file(root / "assembler" / name, disassemble(capture));
  }
  write_file(root / "executable" / "dol", test::sample_dol());
  write_file(root / "executable" / "elf", test::sample_elf());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fuzz_seeds: %s\n", error.what());
  return 2;
}
