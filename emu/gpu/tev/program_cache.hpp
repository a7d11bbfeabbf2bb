#pragma once

#include <map>

#include "gpu/tev/program.hpp"

namespace vaquita::core {

/// The BP registers that every Program is compiled from. It depends on xf::TexGenCount too.
inline constexpr auto shared_program_registers =
    addresses_of<bp::GenMode, bp::IndirectMatrixColumn, bp::IndirectScale, bp::IndirectSources,
                 bp::TevKonstSelect, bp::DepthTexture>();
/// Those of one stage, which count only while the stage is in use.
constexpr std::array<u32, 4> stage_registers(u32 stage) {
  return {bp::TevColor::slot.address(stage), bp::TevAlpha::slot.address(stage),
          bp::IndirectCommand::slot.address(stage), bp::TevOrder::slot.address(stage / 2)};
}

/// Keeps compiled programs, since a stream uses the same few again and again.
class ProgramCache {
 public:
  struct Entry {
    const Program* program = nullptr;
    /// vaquita::sampled_maps of the same registers. It is kept here only to save working it out.
    MapSet sampled_maps;
  };

  const Entry& find(const Registers& registers, Fidelity fidelity);

  bool full() const { return arena_.used() > capacity; }
  /// Starts afresh if it is full. No program may be in use.
  void trim();

 private:
  static constexpr std::size_t capacity = 2 << 20;

  /// By the words of their registers, two to an element.
  using Entries = std::map<std::vector<u64>, Entry>;

  Arena arena_;
  Entries entries_;
  std::array<const Entries::value_type*, 256> recent_{};  ///< By the hash of their keys.
};

}  // namespace vaquita::core
