#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Bench, "GX_Init leaves the state that programs count on") {
  CHECK(
      std::vector{bp(0x00), bp(0x28), bp(0x40), bp(0x41), bp(0x43), bp(0xC0), bp(0x4F), bp(0xF3)} ==
      std::vector<u32>{0x4001, 0x4'9040, 0x17, 0x4BC, 0x40, 0x8'FFF8, 0xFF40, 0x3F'0000});
  CHECK(std::vector{cp(0x50), cp(0x77), cp(0x87), xf(0x1012)} ==
        std::vector<u32>{0, 0x4000'0000, 0x8000'0000, 1});
}

TEST_CASE_METHOD(Bench, "draw-done and tokens call back, in order") {
  CHECK(sent([] {
          GX_SetDrawSync(0x1234);
          GX_SetDrawDone();
        }) == "6148001234 6147001234 6145000002");
  static std::string log;
  log.clear();
  CHECK(GX_SetDrawDoneCallback([] { log += "done "; }) == nullptr);
  CHECK(GX_SetDrawSyncCallback(
            [](u16 token) { log += fmt::format("{}={} ", token, GX_GetDrawSync()); }) == nullptr);
  GX_SetDrawSync(7);
  GX_SetDrawDone();
  GX_WaitDrawDone();
  GX_SetDrawSync(8);
  GX_DrawDone();
  CHECK(log == "7=7 done 8=8 done ");
}

TEST_CASE_METHOD(Bench, "a FIFO object keeps the books") {
  GX_Flush();
  std::vector<u8> memory(GX_FIFO_MINSIZE);
  GXFifoObj fifo;
  GX_InitFifoBase(&fifo, memory.data(), GX_FIFO_MINSIZE);
  GX_InitFifoLimits(&fifo, 4096, 1024);
  GX_InitFifoPtrs(&fifo, &memory[32], &memory[96]);
  CHECK(GX_GetFifoCount(&fifo) == 64);
  GX_InitFifoPtrs(&fifo, &memory[GX_FIFO_MINSIZE - 2], &memory[GX_FIFO_MINSIZE - 2]);
  GX_SetCPUFifo(&fifo);
  GX_SetGPFifo(&fifo);
  GX_SetZMode(GX_TRUE, GX_LESS, GX_TRUE);
  GX_GetCPUFifo(&fifo);
  CHECK(GX_GetFifoWrap(&fifo));
  GX_GetGPFifo(&fifo);
  std::array<void*, 2> pointers{};
  GX_GetFifoPtrs(&fifo, &pointers[0], &pointers[1]);
  CHECK(pointers == std::array<void*, 2>{&memory[3], &memory[3]});
  CHECK(GX_GetFifoBase(&fifo) == memory.data());
  CHECK(GX_GetFifoSize(&fifo) == GX_FIFO_MINSIZE);
  CHECK(GX_GetOverflowCount() + GX_ResetOverflowCount() == 0);
  CHECK(GX_SetCurrentGXThread() == LWP_GetSelf());
  CHECK(GX_GetCurrentGXThread() == LWP_GetSelf());
}

TEST_CASE_METHOD(Bench, "a breakpoint is reached at once") {
  static int reached;
  reached = 0;
  const auto status = [] {
    std::array<u8, 5> flags{};
    GX_GetGPStatus(&flags[0], &flags[1], &flags[2], &flags[3], &flags[4]);
    return flags;
  };
  GX_SetBreakPtCallback([] { ++reached; });
  GX_EnableBreakPt(nullptr);
  CHECK(reached == 1);
  CHECK(status() == std::array<u8, 5>{0, 1, 1, 1, 1});
  GX_DisableBreakPt();
  CHECK(status()[4] == 0);
}

TEST_CASE_METHOD(Bench, "aborting drops what has not reached the GPU, and the formats") {
  use_flat_color();
  GX_Flush();
  GX_SetZMode(GX_FALSE, GX_NEVER, GX_FALSE);
  GX_SetCullMode(GX_CULL_NONE);
  GX_AbortFrame();
  CHECK(bp(0x40) == 0x17);
  CHECK(sent([] { GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_U8, 0); }) ==
        "087040000001 088080000000 089000000000");
}

TEST_CASE_METHOD(Bench, "metrics are selected by the values that libogc sends") {
  const auto selected = [&](u32 first, u32 second) {
    GX_SetGPMetric(first, second);
    return fmt::format("{:x} {:x} {:x} {:x} {:x}", xf(0x1006), bp(0x23), bp(0x24), bp(0x67),
                       cp(0x20));
  };
  CHECK(selected(GX_PERF0_VERTICES, GX_PERF1_TEXELS) == "14a 0 0 84 0");
  CHECK(selected(GX_PERF0_CLIP_RATIO, GX_PERF1_TC_CHECK3_4) == "153 0 0 14b 0");
  CHECK(selected(GX_PERF0_XF_LIT_CLKS, GX_PERF1_VERTICES) == "231 0 0 0 80");
  CHECK(selected(GX_PERF0_TRIANGLES, GX_PERF1_CLOCKS) == "0 ae7f 0 42 0");
  CHECK(selected(GX_PERF0_TRIANGLES_SCISSORED, GX_PERF1_TC_MISS) == "0 1e7f 0 211 0");
  CHECK(selected(GX_PERF0_TRIANGLES_2TEX, GX_PERF1_NONE) == "0 acbf 0 0 0");
  CHECK(selected(GX_PERF0_TRIANGLES_1CLR, GX_PERF1_FIFO_REQ) == "0 a67f 0 0 0");
  CHECK(selected(GX_PERF0_QUAD_4CVG, GX_PERF1_VC_ALL_STALLS) == "0 0 2c14a 0 90");
  CHECK(sent(GX_InitXfRasMetric) == "612402c022 100000100600031000");
}

TEST_CASE_METHOD(Bench, "metrics count what is drawn") {
  use_flat_color();
  const auto measure = [](u32 metric) {
    GX_SetGPMetric(metric, GX_PERF1_VERTICES);
    GX_ClearGPMetric();
    square(16, 0);
    GX_DrawDone();
    std::array<u32, 2> counts{0, 99};
    GX_ReadGPMetric(&counts[0], &counts[1]);
    return counts;
  };
  // libogc never writes the second count, and its name for clocks selects vertices.
  CHECK(measure(GX_PERF0_TRIANGLES) == std::array<u32, 2>{2, 99});
  CHECK(measure(GX_PERF0_CLOCKS) == std::array<u32, 2>{4, 99});

  GX_InitXfRasMetric();
  GX_ClearGPMetric();
  square(64, 0);
  CHECK(GX_ReadClksPerVtx() > 0);
  std::array<u32, 4> n{};
  GX_ReadXfRasMetric(&n[0], &n[1], &n[2], &n[3]);
  CHECK(n[2] >= 64 * 64 / 4);
  CHECK(n[3] >= n[2]);
}

TEST_CASE_METHOD(Bench, "the vertex cache's metric counts indexed attributes") {
  static constexpr std::array<f32, 2> place{};
  use_flat_color();
  GX_SetVtxDesc(GX_VA_POS, GX_INDEX8);
  GX_SetArray(GX_VA_POS, place.data(), sizeof place);
  // libogc's GX_SetVCacheMetric does nothing, so the statistics are switched on by hand.
  ogc::gx().set(cp::StatisticsEnable{1});
  GX_ClearVCacheMetric();
  GX_Begin(GX_POINTS, GX_VTXFMT0, 5);
  for (int vertex = 0; vertex < 5; ++vertex) {
    GX_Position1x8(0);
    GX_Color1u32(0);
  }
  std::array<u32, 3> counts{};
  GX_ReadVCacheMetric(&counts[0], &counts[1], &counts[2]);
  CHECK(counts[0] == 5);
  CHECK(counts[1] == 1);
}

}  // namespace vaquita::test
