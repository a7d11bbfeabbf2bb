// FIFOs and synchronisation. The GPU takes each command as soon as it is written, whichever FIFO it
// goes to, so the FIFO objects hold no commands. They only track the positions that programs can
// ask for.
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

static_assert(sizeof(GXFifoObj) == GX_FIFO_OBJSIZE);

constexpr Bug negative_fifo_count{
    "libogc gives a FIFO a negative count and a wild read pointer if that lies after the write "
    "pointer",
    "start with both pointers in one place"};
constexpr Bug endless_wait{"no GX_SetDrawDone has reached the GPU, so libogc waits here for ever",
                           "call GX_DrawDone, and not inside a display list"};

u32 offset_in(const GXFifoObj& fifo, const void* pointer) {
  return as<u32>(static_cast<const u8*>(pointer) - fifo.base);
}

}  // namespace

extern "C" {

void vaquita_at(const char* file, int line) { gx().site = {file, line}; }

void vaquita_declare_words(const void* data, size_t size, u32 word_size) {
  if (word_size != 1 && word_size != 2 && word_size != 4)
    throw Error("vaquita_declare_words: a word has 1, 2 or 4 bytes");
  gx().memory.declare_words(host_bytes(data, size), word_size);
}

void GX_InitFifoBase(GXFifoObj* fifo, void* base, u32 size) {
  if (size < GX_FIFO_MINSIZE) report_argument("libogc ignores a FIFO of less than 64 KiB");
  if (!fifo || size < GX_FIFO_MINSIZE) return;
  gx().bridge.checks().reach(BufferUse::fifo, host_bytes(base, size), gx().site);
  *fifo = {};
  fifo->base = static_cast<u8*>(base);
  fifo->size = size;
  GX_InitFifoLimits(fifo, size - GX_FIFO_HIWATERMARK, size / 2);
}

void GX_InitFifoLimits(GXFifoObj* fifo, u32 high_mark, u32 low_mark) {
  fifo->high_mark = high_mark;
  fifo->low_mark = low_mark;
}

void GX_InitFifoPtrs(GXFifoObj* fifo, void* read, void* write) {
  fifo->read_offset = offset_in(*fifo, read);
  fifo->write_offset = offset_in(*fifo, write);
  fifo->count = fifo->write_offset - fifo->read_offset;
  if (fifo->write_offset < fifo->read_offset) report_bug(negative_fifo_count);
}

void GX_GetFifoPtrs(const GXFifoObj* fifo, void** read, void** write) {
  *read = fifo->base + fifo->read_offset;
  *write = fifo->base + fifo->write_offset;
}

void* GX_GetFifoBase(const GXFifoObj* fifo) { return fifo->base; }
u32 GX_GetFifoSize(const GXFifoObj* fifo) { return fifo->size; }
u8 GX_GetFifoWrap(const GXFifoObj* fifo) { return fifo->wrapped; }
u32 GX_GetFifoCount(const GXFifoObj* fifo) { return fifo->count; }

void GX_SetCPUFifo(const GXFifoObj* fifo) {
  gx().submit();
  gx().cpu_fifo = fifo ? *fifo : GXFifoObj{};
}

void GX_SetGPFifo(const GXFifoObj* fifo) { gx().gp_fifo = fifo ? *fifo : GXFifoObj{}; }

void GX_GetCPUFifo(GXFifoObj* fifo) {
  if (!gx().cpu_fifo.base) return;
  GX_Flush();
  *fifo = gx().cpu_fifo;
}

void GX_GetGPFifo(GXFifoObj* fifo) {
  const Context& context = gx();
  if (!context.gp_fifo.base) return;
  *fifo = context.gp_fifo.base == context.cpu_fifo.base ? context.cpu_fifo : context.gp_fifo;
}

u32 GX_GetOverflowCount() { return 0; }
u32 GX_ResetOverflowCount() { return 0; }

lwp_t GX_GetCurrentGXThread() { return gx().thread; }
lwp_t GX_SetCurrentGXThread() { return std::exchange(gx().thread, LWP_GetSelf()); }

void GX_GetGPStatus(u8* over_high_mark, u8* under_low_mark, u8* read_idle, u8* command_idle,
                    u8* at_breakpoint) {
  gx().wait_for_gpu();
  *over_high_mark = GX_FALSE;
  *under_low_mark = *read_idle = *command_idle = GX_TRUE;
  *at_breakpoint = gx().at_breakpoint;
}

GXBreakPtCallback GX_SetBreakPtCallback(GXBreakPtCallback callback) {
  return std::exchange(gx().on_breakpoint, callback);
}

void GX_EnableBreakPt(void* /*place*/) {
  gx().wait_for_gpu();
  gx().at_breakpoint = true;
  if (gx().on_breakpoint) gx().on_breakpoint();
}

void GX_DisableBreakPt() { gx().at_breakpoint = false; }

void GX_SetMisc(u32 setting, u32 value) {
  if (setting == GX_MT_DL_SAVE_CTX) gx().lists_keep_state = as<u8>(value) != 0;
  // All that is left of this setting in libogc is that the vertex descriptor is sent again.
  if (setting == GX_MT_XF_FLUSH && as<u16>(value) != 0) GX_SetVtxDesc(GX_VA_NULL, GX_NONE);
}

void GX_Flush() { gx().flush(); }

void GX_AbortFrame() {
  Context& context = gx();
  context.abort();
  context.at_breakpoint = false;
  context.on_breakpoint = nullptr;
  if (context.is_gamecube) return;
  // A Wii's libogc starts part of its state afresh, and loses what it had yet to send.
  context.forget_deferred();
  forget_vertex_formats();
  context.flush();
}

void GX_SetDrawDone() {
  gx().draw_done_came = false;
  gx().set(bp::DrawDone{bp::DrawDone::signal});
  GX_Flush();
}

void GX_WaitDrawDone() {
  gx().wait_for_gpu(Awaited::latest_signal);
  if (!gx().draw_done_came) report_bug(endless_wait);
}

void GX_DrawDone() {
  GX_SetDrawDone();
  GX_WaitDrawDone();
}

GXDrawDoneCallback GX_SetDrawDoneCallback(GXDrawDoneCallback callback) {
  return std::exchange(gx().on_draw_done, callback);
}

void GX_SetDrawSync(u16 token) {
  gx().set(bp::TokenInterrupt{token});
  gx().set(bp::Token{token});
  GX_Flush();
}

u16 GX_GetDrawSync() {
  gx().wait_for_gpu(Awaited::latest_signal);
  return gx().gpu().token();
}

GXDrawSyncCallback GX_SetDrawSyncCallback(GXDrawSyncCallback callback) {
  return std::exchange(gx().on_draw_sync, callback);
}

}  // extern "C"
}  // namespace vaquita::ogc
