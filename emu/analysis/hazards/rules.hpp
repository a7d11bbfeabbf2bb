// Every rule, with its cure. docs/hazards.md gives the evidence for each.
#pragma once

#include <string_view>
#include <vaquita/analysis/hazards.hpp>

namespace vaquita::hazards {

struct Rule {
  std::string_view name;
  Severity severity{};
  std::string_view cure;
};

namespace rules {

// The stream.
inline constexpr Rule unknown_opcode{
    "unknown-opcode", Severity::error,
    "look for a stray write to the FIFO, or a display list with garbage or unflushed bytes in it"};
inline constexpr Rule out_of_step{
    "out-of-step", Severity::error,
    "send as many vertices as GX_Begin announces, each with the attributes of GX_SetVtxDesc in the "
    "types of GX_SetVtxAttrFmt"};
inline constexpr Rule unfinished_command{
    "unfinished-command", Severity::error,
    "send the whole command; give GX_CallDispList the size that GX_EndDispList returned"};
inline constexpr Rule nested_list{"nested-display-list", Severity::error,
                                  "call both lists from the main stream, or merge them"};
inline constexpr Rule misaligned_list{
    "misaligned-display-list", Severity::error,
    "put the list at a multiple of 32 bytes (memalign), and pad it with NOPs to one"};

// Units that disagree.
inline constexpr Rule input_counts{
    "cp-xf-input-mismatch", Severity::error,
    "write input_counts (XF 0x1008) whenever the vertex descriptor or the normal count changes"};
inline constexpr Rule matrix_indices{
    "cp-xf-matrix-index-mismatch", Severity::warning,
    "write the same matrix indices to CP 0x30 and 0x40 as to XF 0x1018 and 0x1019"};
inline constexpr Rule texgen_counts{
    "xf-bp-texgen-mismatch", Severity::error,
    "give texgen_count and gen_mode the same number of coordinates, as GX_SetNumTexGens does"};
inline constexpr Rule channel_counts{
    "xf-bp-channel-mismatch", Severity::error,
    "give channel_count and gen_mode the same number of channels, as GX_SetNumChans does"};

// Caches and memory.
inline constexpr Rule stale_texture{
    "stale-texture", Severity::warning,
    "invalidate the texture cache (GX_InvalidateTexAll) between changing texels and drawing them"};
inline constexpr Rule evicted_texture{"evicted-texture", Severity::note, stale_texture.cure};
inline constexpr Rule stale_array{
    "stale-vertex-array", Severity::warning,
    "invalidate the vertex cache (GX_InvVtxCache) between changing an array and drawing from it"};
inline constexpr Rule unloaded_palette{"unloaded-palette", Severity::error,
                                       "load the palette (GX_LoadTlut) before the draw"};
inline constexpr Rule unsynced_copy{
    "unsynced-copy", Severity::warning,
    "write pixel_control (GX_PixModeSync) or wait for draw-done between the copy and the draw"};
inline constexpr Rule outside_memory{
    "address-outside-memory", Severity::error,
    "check the pointer, the size and any index; only a Wii has memory from 0x10000000"};
inline constexpr Rule outside_efb{"copy-outside-efb", Severity::warning,
                                  "keep the copy's source rectangle inside the EFB"};

// Shading.
inline constexpr Rule odd_size_wrap{"non-power-of-two-wrap", Severity::warning,
                                    "clamp on that axis, or scale the texture to a power of two"};
inline constexpr Rule odd_size_mipmaps{
    "non-power-of-two-mipmaps", Severity::warning,
    "scale the texture to a power of two on both axes, or use a filter with no mipmaps"};
inline constexpr Rule disabled_indirect{
    "disabled-indirect-stage", Severity::warning,
    "enable the indirect stage (GX_SetNumIndStages), or make the stage direct (GX_SetTevDirect)"};
inline constexpr Rule ungenerated_coordinate{
    "ungenerated-coordinate", Severity::warning,
    "generate the coordinate (GX_SetNumTexGens), or name another (GX_SetTevOrder)"};
inline constexpr Rule absent_color{
    "absent-vertex-color", Severity::warning,
    "send a colour with each vertex, or take it from a register (GX_SetChanCtrl with GX_SRC_REG)"};
inline constexpr Rule disabled_channel{
    "disabled-color-channel", Severity::warning,
    "enable the channel (GX_SetNumChans), or name another (GX_SetTevOrder)"};
inline constexpr Rule unwritten_prev{"unwritten-prev", Severity::warning,
                                     "keep constants in C0 to C2 or K0 to K3, and not in PREV"};
inline constexpr Rule nan_matrix{"nan-in-matrix", Severity::error,
                                 "look for a zero vector being normalised, a singular matrix being "
                                 "inverted or an empty frustum"};
inline constexpr Rule early_z{
    "early-z-alpha-test", Severity::warning,
    "test depth after texturing (GX_SetZCompLoc(GX_FALSE)), or stop writing depth"};
inline constexpr Rule early_z_blended{"early-z-transparent-texels", Severity::note, early_z.cure};
inline constexpr Rule single_sample_z16{
    "z16-without-multisampling", Severity::note,
    "for a console, use RGB8_Z24 or RGBA6_Z24, or turn antialiasing on"};

// The CPU's side, which only a running program shows.
inline constexpr Rule vertex_count{"vertex-count", Severity::error,
                                   "the count must be exact, and 65535 at most"};
inline constexpr Rule loose_vertices{vertex_count.name, Severity::error,
                                     "write all of it between GX_Begin and the next command"};
inline constexpr Rule vertex_count_overflow{"vertex-count-overflow", Severity::error,
                                            "split the draw"};
inline constexpr Rule vertex_format{"vertex-format", Severity::error,
                                    "match the calls to GX_SetVtxDesc and GX_SetVtxAttrFmt"};
inline constexpr Rule null_address{
    "null-address", Severity::error,
    "give GX the buffer's pointer, or write MEM_VIRTUAL_TO_PHYSICAL of it to the pipe"};
inline constexpr Rule physical_as_pointer{"physical-address", Severity::error,
                                          "make a pointer of it with MEM_PHYSICAL_TO_K0"};
inline constexpr Rule pointer_as_physical{physical_as_pointer.name, Severity::error,
                                          "use the pointer as it is"};
inline constexpr Rule list_overflow{"display-list-overflow", Severity::error,
                                    "give GX_BeginDispList a larger buffer"};
inline constexpr Rule unflushed_data{"unflushed-data", Severity::warning,
                                     "call DCFlushRange after writing it"};
inline constexpr Rule changed_early{"changed-before-draw-done", Severity::warning,
                                    "call GX_DrawDone first"};
inline constexpr Rule copy_over_cached_data{
    "copy-over-cached-data", Severity::warning,
    "call DCInvalidateRange or DCFlushRange on the buffer first"};
inline constexpr Rule copy_read_early{"copy-read-before-draw-done", Severity::warning,
                                      "call GX_DrawDone first"};
inline constexpr Rule copy_read_from_cache{
    "copy-read-from-cache", Severity::warning,
    "call DCInvalidateRange on the buffer for each copy, before reading it"};
inline constexpr Rule read_past_buffer{"buffer-overrun", Severity::warning,
                                       "make the buffer larger (a texture takes whole tiles), or "
                                       "check the size, indices and highest LOD"};
inline constexpr Rule write_past_buffer{read_past_buffer.name, Severity::error,
                                        "make the buffer larger (a copy writes whole tiles)"};
inline constexpr Rule freed_buffer{"freed-buffer", Severity::error,
                                   "free it only when nothing more is drawn with it"};
inline constexpr Rule misaligned_buffer{"misaligned-buffer", Severity::error,
                                        "put it at a multiple of 32 bytes (memalign)"};
inline constexpr Rule copy_to_displayed_xfb{"copy-to-displayed-xfb", Severity::warning,
                                            "alternate between two, or copy at the retrace"};
inline constexpr Rule access_outside_efb{"outside-efb", Severity::warning,
                                         "check its coordinates first"};

// What only a source build shows, since it stands in for libogc.
inline constexpr Rule argument_out_of_range{"argument-out-of-range", Severity::warning,
                                            "libogc does not check it, so pass one that is valid"};
/// Each bug brings a cure of its own.
inline constexpr Rule libogc_bug{"libogc-bug", Severity::warning, ""};

}  // namespace rules
}  // namespace vaquita::hazards
