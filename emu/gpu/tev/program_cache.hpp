#pragma once

#include <unordered_map>

#include "gpu/tev/program.hpp"

namespace vaquita::core {

/// The BP registers that a Program is compiled from. It depends on xf::TexGenCount too.
inline constexpr auto program_registers =
    addresses_of<bp::GenMode, bp::IndirectMatrixColumn, bp::IndirectCommand, bp::IndirectScale,
                 bp::IndirectSources, bp::TevOrder, bp::TevColor, bp::TevAlpha, bp::TevKonstSelect,
                 bp::DepthTexture>();

/// Keeps compiled programs, since a stream uses the same few again and again.
class ProgramCache {
 public:
  struct Entry {
    const Program* program = nullptr;
    /// vaquita::sampled_maps of the same registers. It is kept here only to save working it out.
    MapSet sampled_maps;
  };

  Entry find(const Registers& registers, Fidelity fidelity);

  bool full() const { return arena_.used() > capacity; }
  /// Starts afresh if it is full. No program may be in use.
  void trim();

 private:
  static constexpr std::size_t capacity = 2 << 20;

  /// The words of program_registers, and one for the texgen count and the fidelity.
  using Key = std::array<u32, program_registers.size() + 1>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  Arena arena_;
  std::unordered_map<Key, Entry, KeyHash> entries_;
  std::pair<const Key, Entry>* latest_ = nullptr;
};

}  // namespace vaquita::core
