// The standard video modes.
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

enum class Lines : u8 {
  doubled,  ///< 240 lines, the same in every field.
  fields,   ///< 240 lines, drawn afresh for each field.
  interlaced,
  progressive,
};

/// `antialiased` halves the EFB, so a full picture takes two passes that overlap a little.
enum class Smoothing : u8 { none, deflicker, antialiased };

constexpr GXRModeObj video_mode(u32 standard, Lines lines, u16 height,
                                Smoothing smoothing = Smoothing::none) {
  constexpr std::array<std::array<u8, 7>, 3> filters{
      {{0, 0, 21, 22, 21, 0, 0}, {8, 8, 10, 12, 10, 8, 8}, {4, 8, 12, 16, 12, 8, 4}}};
  const bool half = lines <= Lines::fields;
  const bool antialiased = smoothing == Smoothing::antialiased;
  const u16 screen = standard == VI_PAL ? VI_MAX_HEIGHT_PAL : VI_MAX_HEIGHT_NTSC;
  const u32 scan = lines == Lines::doubled       ? VI_NON_INTERLACE
                   : lines == Lines::progressive ? VI_PROGRESSIVE
                                                 : VI_INTERLACE;
  GXRModeObj mode{};
  mode.viTVMode = VI_TVMODE(standard, scan);
  mode.fbWidth = mode.viWidth = efb_width;
  mode.xfbHeight = height;
  mode.efbHeight = static_cast<u16>(height > efb_height    ? 480
                                    : antialiased && !half ? height / 2 + 2
                                                           : height);
  mode.viHeight = half ? 2 * height : height;
  mode.viXOrigin = (VI_MAX_WIDTH_NTSC - efb_width) / 2;
  mode.viYOrigin =
      static_cast<u16>((screen - mode.viHeight) / 8 * (lines == Lines::doubled ? 2 : 4));
  mode.xfbMode = lines == Lines::interlaced ? VI_XFBMODE_DF : VI_XFBMODE_SF;
  mode.field_rendering = lines == Lines::fields;
  mode.aa = antialiased;
  // The samples zigzag down each pixel, and on through the row below.
  for (int sample = 0; sample < 12; ++sample) {
    const bool left = (sample % 3 + sample / 6) % 2 == 0;
    mode.sample_pattern[sample][0] = !antialiased ? 6 : left ? 3 : 9;
    mode.sample_pattern[sample][1] = static_cast<u8>(antialiased ? 2 + 4 * (sample % 3) : 6);
  }
  std::ranges::copy(filters[half ? 0 : static_cast<u32>(smoothing)], mode.vfilter);
  return mode;
}

}  // namespace

extern "C" {

GXRModeObj TVNtsc240Ds = video_mode(VI_NTSC, Lines::doubled, 240);
GXRModeObj TVNtsc240DsAa = video_mode(VI_NTSC, Lines::doubled, 240, Smoothing::antialiased);
GXRModeObj TVNtsc240Int = video_mode(VI_NTSC, Lines::fields, 240);
GXRModeObj TVNtsc240IntAa = video_mode(VI_NTSC, Lines::fields, 240, Smoothing::antialiased);
GXRModeObj TVNtsc480Int = video_mode(VI_NTSC, Lines::interlaced, 480);
GXRModeObj TVNtsc480IntDf = video_mode(VI_NTSC, Lines::interlaced, 480, Smoothing::deflicker);
GXRModeObj TVNtsc480IntAa = video_mode(VI_NTSC, Lines::interlaced, 480, Smoothing::antialiased);
GXRModeObj TVNtsc480Prog = video_mode(VI_NTSC, Lines::progressive, 480);
GXRModeObj TVNtsc480ProgSoft = video_mode(VI_NTSC, Lines::progressive, 480, Smoothing::deflicker);
GXRModeObj TVNtsc480ProgAa = video_mode(VI_NTSC, Lines::progressive, 480, Smoothing::antialiased);

GXRModeObj TVMpal240Ds = video_mode(VI_MPAL, Lines::doubled, 240);
GXRModeObj TVMpal240DsAa = video_mode(VI_MPAL, Lines::doubled, 240, Smoothing::antialiased);
GXRModeObj TVMpal240Int = video_mode(VI_MPAL, Lines::fields, 240);
GXRModeObj TVMpal240IntAa = video_mode(VI_MPAL, Lines::fields, 240, Smoothing::antialiased);
GXRModeObj TVMpal480Int = video_mode(VI_MPAL, Lines::interlaced, 480);
GXRModeObj TVMpal480IntDf = video_mode(VI_MPAL, Lines::interlaced, 480, Smoothing::deflicker);
GXRModeObj TVMpal480IntAa = video_mode(VI_MPAL, Lines::interlaced, 480, Smoothing::antialiased);
GXRModeObj TVMpal480Prog = video_mode(VI_MPAL, Lines::progressive, 480);
GXRModeObj TVMpal480ProgSoft = video_mode(VI_MPAL, Lines::progressive, 480, Smoothing::deflicker);
GXRModeObj TVMpal480ProgAa = video_mode(VI_MPAL, Lines::progressive, 480, Smoothing::antialiased);

GXRModeObj TVPal264Ds = video_mode(VI_PAL, Lines::doubled, 264);
GXRModeObj TVPal264DsAa = video_mode(VI_PAL, Lines::doubled, 264, Smoothing::antialiased);
GXRModeObj TVPal264Int = video_mode(VI_PAL, Lines::fields, 264);
GXRModeObj TVPal264IntAa = video_mode(VI_PAL, Lines::fields, 264, Smoothing::antialiased);
GXRModeObj TVPal528Int = video_mode(VI_PAL, Lines::interlaced, 528);
GXRModeObj TVPal528IntDf = video_mode(VI_PAL, Lines::interlaced, 528, Smoothing::deflicker);
GXRModeObj TVPal524IntAa = video_mode(VI_PAL, Lines::interlaced, 524, Smoothing::antialiased);
GXRModeObj TVPal576IntDfScale = video_mode(VI_PAL, Lines::interlaced, 576, Smoothing::deflicker);
GXRModeObj TVPal528Prog = video_mode(VI_PAL, Lines::progressive, 528);
GXRModeObj TVPal528ProgSoft = video_mode(VI_PAL, Lines::progressive, 528, Smoothing::deflicker);
GXRModeObj TVPal524ProgAa = video_mode(VI_PAL, Lines::progressive, 524, Smoothing::antialiased);
GXRModeObj TVPal576ProgScale = video_mode(VI_PAL, Lines::progressive, 576);

GXRModeObj TVEurgb60Hz240Ds = video_mode(VI_EURGB60, Lines::doubled, 240);
GXRModeObj TVEurgb60Hz240DsAa = video_mode(VI_EURGB60, Lines::doubled, 240, Smoothing::antialiased);
GXRModeObj TVEurgb60Hz240Int = video_mode(VI_EURGB60, Lines::fields, 240);
GXRModeObj TVEurgb60Hz240IntAa = video_mode(VI_EURGB60, Lines::fields, 240, Smoothing::antialiased);
GXRModeObj TVEurgb60Hz480Int = video_mode(VI_EURGB60, Lines::interlaced, 480);
GXRModeObj TVEurgb60Hz480IntDf =
    video_mode(VI_EURGB60, Lines::interlaced, 480, Smoothing::deflicker);
GXRModeObj TVEurgb60Hz480IntAa =
    video_mode(VI_EURGB60, Lines::interlaced, 480, Smoothing::antialiased);
GXRModeObj TVEurgb60Hz480Prog = video_mode(VI_EURGB60, Lines::progressive, 480);
GXRModeObj TVEurgb60Hz480ProgSoft =
    video_mode(VI_EURGB60, Lines::progressive, 480, Smoothing::deflicker);
GXRModeObj TVEurgb60Hz480ProgAa =
    video_mode(VI_EURGB60, Lines::progressive, 480, Smoothing::antialiased);

GXRModeObj TVRgb480Prog = video_mode(VI_DEBUG, Lines::progressive, 480);
GXRModeObj TVRgb480ProgSoft = video_mode(VI_DEBUG, Lines::progressive, 480, Smoothing::deflicker);
GXRModeObj TVRgb480ProgAa = video_mode(VI_DEBUG, Lines::progressive, 480, Smoothing::antialiased);

}  // extern "C"
}  // namespace vaquita::ogc
