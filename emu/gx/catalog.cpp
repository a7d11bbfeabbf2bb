#include "gx/catalog.hpp"

#include <vaquita/gx/registers.hpp>

#include "base/names.hpp"

namespace vaquita {
namespace {

template <class T>
FieldInfo describe_field(std::string_view name, int shift, int width) {
  if constexpr (std::is_enum_v<T>) {
    return {name, FieldKind::enumeration, shift, width, names_of<T>().first(1U << width)};
  } else {
    const FieldKind kind = std::is_same_v<T, bool>    ? FieldKind::flag
                           : std::is_same_v<T, float> ? FieldKind::real
                           : std::is_signed_v<T>      ? FieldKind::integer
                                                      : FieldKind::natural;
    return {name, kind, shift, width, {}};
  }
}

template <Register R>
RegisterInfo describe_register() {
  RegisterInfo info{R::slot, {}, pack(R{})};
  R{}.fields([&]<class T>(std::string_view name, const T&, int shift, int width) {
    info.fields.push_back(describe_field<T>(name, shift, width));
  });
  return info;
}

template <Register... All>
std::vector<RegisterInfo> describe_registers() {
  return {describe_register<All>()...};
}

/// Indexed by bus, and then by the low byte of the address. That byte is enough for XF too, since
/// its registers start at a multiple of 256.
using AddressMap = std::array<std::array<RegisterRef, 256>, 3>;

AddressMap map_addresses() {
  AddressMap map{};
  for (const RegisterInfo& info : register_catalog()) {
    for (u32 index = 0; index < info.slot.count; ++index) {
      map[static_cast<u32>(info.slot.bus)][info.slot.address(index) % 256] = {&info, index};
    }
  }
  return map;
}

}  // namespace

std::span<const RegisterInfo> register_catalog() {
  static const auto catalog = describe_registers<
      cp::StatisticsReset, cp::StatisticsEnable, cp::PerfSelect, cp::MatrixIndexA, cp::MatrixIndexB,
      cp::VcdLow, cp::VcdHigh, cp::VatA, cp::VatB, cp::VatC, cp::ArrayBase, cp::ArrayStride,
      xf::ErrorBits, xf::ClipDisable, xf::PerfSelect, xf::ClocksPerVertex, xf::InputCounts,
      xf::ChannelCount, xf::AmbientColor, xf::MaterialColor, xf::ChannelControl, xf::PostTransform,
      xf::MatrixIndexA, xf::MatrixIndexB, xf::ViewportScale, xf::ViewportOffset, xf::Projection,
      xf::ProjectionMode, xf::TexGenCount, xf::TexGen, xf::PostTexGen, bp::GenMode,
      bp::SamplePositions, bp::ScissorTopLeft, bp::ScissorBottomRight, bp::LinePoint,
      bp::TriangleCounter, bp::QuadCounter, bp::CoordScaleS, bp::CoordScaleT, bp::ScissorOffset,
      bp::IndirectMatrixColumn, bp::IndirectMaps, bp::IndirectCommand, bp::IndirectScale,
      bp::IndirectSources, bp::PreloadSource, bp::PreloadDestination, bp::Preload,
      bp::PaletteSource, bp::PaletteLoad, bp::TextureInvalidate, bp::TextureCounter, bp::FieldMode,
      bp::TmemRefresh, bp::TextureMode, bp::TextureLod, bp::TextureImage, bp::TextureEvenRegion,
      bp::TextureOddRegion, bp::TextureAddress, bp::TexturePalette, bp::TevOrder, bp::TevColor,
      bp::TevAlpha, bp::TevRedAlpha, bp::TevBlueGreen, bp::FogRange, bp::FogRangeFactors, bp::FogA,
      bp::FogBMagnitude, bp::FogBShift, bp::FogMode, bp::FogColor, bp::AlphaTest,
      bp::DepthTextureBias, bp::DepthTexture, bp::TevKonstSelect, bp::ZMode, bp::BlendMode,
      bp::ConstantAlpha, bp::PixelControl, bp::FieldMask, bp::DrawDone, bp::EfbRefresh, bp::Token,
      bp::TokenInterrupt, bp::CopySource, bp::CopySize, bp::CopyDestination, bp::CopyStride,
      bp::CopyYScale, bp::ClearRedAlpha, bp::ClearBlueGreen, bp::ClearDepth, bp::Copy,
      bp::CopyFilterA, bp::CopyFilterB, bp::BoundingBoxX, bp::BoundingBoxY, bp::PixelCounters,
      bp::RevisionFixes, bp::WriteMask>();
  return catalog;
}

std::optional<RegisterRef> find_register(Bus bus, u32 address) {
  static const AddressMap map = map_addresses();
  const RegisterRef found = map[static_cast<u32>(bus)][address % 256];
  if (found.info == nullptr || found.info->slot.address(found.index) != address) return {};
  return found;
}

}  // namespace vaquita
