#include <debug.h>
#include <dvm.h>
#include <ogc/cond.h>
#include <ogc/libversion.h>
#include <ogc/machine/processor.h>
#include <sys/time.h>
#include <unistd.h>

#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Bench, "a destroyed mutex leaves its room to the next") {
  mutex_t mutex{};
  for (int round = 0; round < 100; ++round) {
    REQUIRE(LWP_MutexInit(&mutex, false) == 0);
    CHECK(LWP_MutexTryLock(mutex) + LWP_MutexDestroy(mutex) == 0);
  }
  int made = 0;
  while (LWP_MutexInit(&mutex, false) == 0) ++made;
  CHECK(made == 64);
  CHECK(std::vector{LWP_MutexLock(mutex), LWP_MutexLock(0)} == std::vector{-1, -1});
}

TEST_CASE("the standard modes") {
  const auto numbers = [](const GXRModeObj& m) {
    return fmt::format("{} {}x{}>{} at {},{} {}x{} {}{}{} {}", m.viTVMode, m.fbWidth, m.efbHeight,
                       m.xfbHeight, m.viXOrigin, m.viYOrigin, m.viWidth, m.viHeight, m.xfbMode,
                       m.field_rendering, m.aa, m.vfilter[0]);
  };
  CHECK(numbers(TVNtsc480IntDf) == "0 640x480>480 at 40,0 640x480 100 8");
  CHECK(numbers(TVNtsc240DsAa) == "1 640x240>240 at 40,0 640x480 001 0");
  CHECK(numbers(TVMpal240Int) == "8 640x240>240 at 40,0 640x480 010 0");
  CHECK(numbers(TVEurgb60Hz480ProgAa) == "22 640x242>480 at 40,0 640x480 001 4");
  CHECK(numbers(TVPal264Ds) == "5 640x264>264 at 40,12 640x528 000 0");
  CHECK(numbers(TVPal524IntAa) == "4 640x264>524 at 40,24 640x524 101 4");
  CHECK(numbers(TVPal576IntDfScale) == "4 640x480>576 at 40,0 640x576 100 8");
  CHECK(numbers(TVRgb480ProgSoft) == "14 640x480>480 at 40,0 640x480 000 8");
  CHECK(VIDEO_GetFrameBufferSize(&TVNtsc480IntAa) == 640 * 484 * 2);
}

TEST_CASE("the settings follow the options") {
  ogc::Settings options;
  options.television = Television::pal;
  options.widescreen = true;
  const Bench bench(options);
  SYS_Init();
  GXRModeObj copy;
  CHECK(VIDEO_GetPreferredMode(&copy)->xfbHeight == 576);
  s8 offset = 1;
  CHECK(std::vector{CONF_Init(), CONF_GetAspectRatio(), CONF_GetVideo(), CONF_GetRegion(),
                    CONF_GetProgressiveScan(), CONF_GetEuRGB60(), CONF_GetLanguage(),
                    CONF_GetDisplayOffsetH(&offset)} ==
        std::vector<s32>{0, CONF_ASPECT_16_9, CONF_VIDEO_PAL, CONF_REGION_EU, 0, 0,
                         CONF_LANG_ENGLISH, 0});
  CHECK_FALSE(VIDEO_HaveComponentCable());
  VIDEO_WaitVSync();
  const u64 start = gettime();
  VIDEO_WaitVSync();
  CHECK(diff_usec(start, gettime()) == 20'000);
  VIDEO_Configure(&TVMpal480Prog);
  CHECK(std::vector{VIDEO_GetCurrentTvMode(), VIDEO_GetVideoScanMode()} ==
        std::vector<u32>{VI_MPAL, VI_PROGRESSIVE});
}

TEST_CASE_METHOD(Bench, "a flushed framebuffer is shown between the two retrace callbacks") {
  static std::vector<std::pair<u32, void*>> seen;
  seen.clear();
  const auto note = [](u32 count) { seen.emplace_back(count, VIDEO_GetCurrentFramebuffer()); };
  VIDEO_SetNextFramebuffer(framebuffer.get());
  CHECK(VIDEO_GetNextFramebuffer() == framebuffer.get());
  VIDEO_WaitVSync();
  const u32 field = VIDEO_GetNextField();
  VIDEO_SetPreRetraceCallback(note);
  VIDEO_SetPostRetraceCallback(note);
  VIDEO_Flush();
  VIDEO_WaitVSync();
  CHECK(seen == decltype(seen){{2, nullptr}, {2, framebuffer.get()}});
  CHECK(VIDEO_GetNextField() != field);
  usleep(6400);
  CHECK(VIDEO_GetCurrentLine() == 100);
  VIDEO_ClearFrameBuffer(&TVNtsc480Int, framebuffer.get(), COLOR_RED);
  CHECK(read_big_endian<4>(static_cast<u8*>(framebuffer.get()) + 640 * 480 * 2 - 4) == COLOR_RED);
}

TEST_CASE_METHOD(Bench, "every clock is the virtual one") {
  settime(0);
  CHECK(time(nullptr) == 1'262'304'000);
  sleep(2);
  const timespec half{0, 500'000'000};
  nanosleep(&half, nullptr);
  CHECK(console.video.retraces == 149);
  CHECK(std::vector{diff_sec(0, gettick()), diff_msec(0, gettime()),
                    diff_nsec(0, timespec_to_ticks(&half))} ==
        std::vector<u32>{2, 2500, 500'000'000});
  timeval date{};
  gettimeofday(&date, nullptr);
  timespec fine{};
  clock_gettime(CLOCK_MONOTONIC, &fine);
  CHECK(std::vector<long>{date.tv_usec / 1000, fine.tv_nsec / 1'000'000, clock() / 1000} ==
        std::vector<long>{500, 500, 2500});
  CHECK(ticks_to_secs(SYS_Time()) == 315'619'202);
  while (ticks_to_millisecs(gettime()) < 2520) continue;
  CHECK(console.video.retraces == 151);
}

TEST_CASE_METHOD(Bench, "a retrace does not cut a draw short") {
  use_flat_color();
  GX_Begin(GX_TRIANGLES, GX_VTXFMT0, 3);
  for (const int corner : {0, 1, 2}) {
    GX_Position2f32(corner == 1 ? 64 : 0, corner == 2 ? 64 : 0);
    GX_Color1u32(0xFF00'00FF);
    usleep(20'000);
  }
  GX_End();
  CHECK(pixel() == pure_red);
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "what is missing says so") {
  CHECK_FALSE((fatInitDefault() || fatInit(4, true) || dvmInitDefault()));
  fatUnmount("sd:");
  CHECK(SYS_GetFontEncoding() + SYS_InitFont(nullptr) == 0);
  DEBUG_Init(GDBSTUB_DEVICE_USB, 1);
  REQUIRE(printed.size() == 3);
  CHECK_THAT(printed[0], ContainsSubstring("no SD card"));
  CHECK_THAT(printed[1], ContainsSubstring("no boot ROM"));
  CHECK_THROWS_AS(SYS_GetFontTexture('a', nullptr, nullptr, nullptr, nullptr), Error);
  CHECK_THROWS_WITH(read32(0xCD80'0000), ContainsSubstring("0xcd800000"));
  CHECK_THROWS_AS(write32(0, 0), Error);
  CHECK_THROWS_AS(mask32(0, 0, 0), Error);
  CHECK_FALSE(usb_isgeckoalive(1));
}

TEST_CASE_METHOD(Bench, "the rest of the system") {
  CHECK(SYS_MainLoop());
  CHECK_FALSE(SYS_ResetButtonDown());
  const powercallback power = [] {};
  const resetcallback reset = [](u32, void*) {};
  SYS_SetPowerCallback(power);
  SYS_SetResetCallback(reset);
  CHECK(SYS_SetPowerCallback(nullptr) == power);
  CHECK(SYS_SetResetCallback(nullptr) == reset);
  IRQ_Restore(IRQ_Disable());
  std::vector<u8> lines(64, 1);
  DCZeroRange(lines.data(), 32);
  DCInvalidateRange(lines.data(), 64);
  CHECK(std::ranges::count(lines, 1) == 32);
}

TEST_CASE_METHOD(Bench, "threads take turns by priority, and a retrace can wake one") {
  static std::string log;
  static lwpq_t queue;
  log.clear();
  LWP_InitQueue(&queue);
  const auto body = [](void* name) {
    log += static_cast<const char*>(name);
    LWP_ThreadSleep(queue);
    log += std::to_string(ogc::runtime().video.retraces);
    return name;
  };
  std::string names[] = {"l", "h"};
  std::array<lwp_t, 2> threads{};
  LWP_CreateThread(&threads[0], body, names[0].data(), nullptr, 0, 10);
  LWP_CreateThread(&threads[1], body, names[1].data(), nullptr, 0, 100);
  LWP_YieldThread();
  CHECK(log == "h");
  VIDEO_SetPostRetraceCallback([](u32) { LWP_ThreadSignal(queue); });
  void* result = nullptr;
  LWP_JoinThread(threads[0], &result);
  CHECK(log == "hl12");
  CHECK(result == names[0].data());

  LWP_CreateThread(&threads[0], body, names[0].data(), nullptr, 0, 10);
  CHECK(LWP_SuspendThread(threads[0]) == LWP_SUCCESSFUL);
  LWP_SetThreadPriority(threads[0], 100);
  VIDEO_WaitVSync();
  CHECK(LWP_ThreadIsSuspended(threads[0]));
  LWP_ResumeThread(threads[0]);
  LWP_ThreadBroadcast(queue);
  CHECK(log == "hl12l3");
  LWP_CloseQueue(queue);
}

TEST_CASE_METHOD(Bench, "mutexes and conditions") {
  static mutex_t mutex;
  static cond_t condition;
  LWP_MutexInit(&mutex, false);
  LWP_CondInit(&condition);
  CHECK(LWP_MutexLock(mutex) == 0);
  CHECK(LWP_MutexTryLock(mutex) == 1);
  const timespec second{1, 0};
  CHECK(LWP_CondTimedWait(condition, mutex, &second) == ETIMEDOUT);
  CHECK(diff_msec(0, gettime()) == 1000);
  lwp_t thread = LWP_THREAD_NULL;
  const auto body = [](void*) -> void* {
    LWP_MutexLock(mutex);
    LWP_CondSignal(condition);
    LWP_MutexUnlock(mutex);
    return nullptr;
  };
  LWP_CreateThread(&thread, body, nullptr, nullptr, 0, LWP_PRIO_HIGHEST);
  CHECK(LWP_CondWait(condition, mutex) == 0);
  CHECK(LWP_CondBroadcast(condition) + LWP_CondDestroy(condition) + LWP_MutexUnlock(mutex) +
            LWP_MutexDestroy(mutex) ==
        0);
  CHECK(LWP_MutexLock(LWP_MUTEX_NULL) == -1);
}

TEST_CASE_METHOD(Bench, "a message or a post runs a more urgent thread at once") {
  static mqbox_t box;
  static sem_t semaphore;
  static std::string log;
  log.clear();
  REQUIRE(MQ_Init(&box, 2) + LWP_SemInit(&semaphore, 1, 1) == 0);
  const auto body = [](void*) -> void* {
    for (mqmsg_t message{}; LWP_SemWait(semaphore), MQ_Receive(box, &message, MQ_MSG_BLOCK);)
      log += *static_cast<char*>(message);
    return nullptr;
  };
  lwp_t thread{};
  LWP_CreateThread(&thread, body, nullptr, nullptr, 0, 80);
  std::string letters = "abcd";
  MQ_Send(box, &letters[0], MQ_MSG_BLOCK);
  CHECK(log == "a");
  MQ_Send(box, &letters[1], MQ_MSG_BLOCK);
  MQ_Jam(box, &letters[2], MQ_MSG_BLOCK);
  CHECK_FALSE(MQ_Send(box, &letters[3], MQ_MSG_BLOCK));
  CHECK_THAT(printed.at(0), ContainsSubstring("full queue is lost"));
  for (int post = 0; post < 5; ++post) LWP_SemPost(semaphore);
  u32 count = 0;
  LWP_SemGetValue(semaphore, &count);
  CHECK(log + std::to_string(count) == "acb2");
  CHECK_FALSE(MQ_Receive(box, nullptr, MQ_MSG_NOBLOCK));
}

TEST_CASE_METHOD(Bench, "alarms ring on time, unless interrupts are held back") {
  std::vector<u32> times;
  const alarmcallback note = [](syswd_t, void* list) {
    static_cast<std::vector<u32>*>(list)->push_back(diff_msec(0, gettime()));
  };
  const auto after = [](long milliseconds) { return timespec{0, milliseconds * 1'000'000}; };
  const std::array delays{after(5), after(20), after(30)};
  syswd_t once{};
  syswd_t periodic{};
  REQUIRE(SYS_CreateAlarm(&once) + SYS_CreateAlarm(&periodic) == 0);
  SYS_SetAlarm(once, &delays[2], note, &times);
  SYS_SetPeriodicAlarm(periodic, &delays[0], &delays[1], note, &times);
  usleep(50'000);
  const u32 level = IRQ_Disable();
  while (diff_msec(0, gettime()) < 70) continue;
  IRQ_Restore(level);
  SYS_SetAlarm(once, &delays[0], note, &times);
  CHECK(SYS_CancelAlarm(once) + SYS_RemoveAlarm(periodic) + SYS_CancelAlarm(SYS_WD_NULL) == -1);
  usleep(50'000);
  CHECK(times == std::vector<u32>{5, 25, 30, 45, 70});
}

}  // namespace vaquita::test
