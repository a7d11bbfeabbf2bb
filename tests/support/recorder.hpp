// An observer that keeps everything it is told.
#pragma once

#include <vaquita/gpu/gpu.hpp>

namespace vaquita::test {

class Recorder : public Observer {
 public:
  struct Seen {
    u8 opcode = 0;
    u64 offset = 0;
    std::optional<u32> list_address;

    friend bool operator==(const Seen&, const Seen&) = default;
  };

  explicit Recorder(Gpu& gpu, Watch watch = {}) : watch_(watch), observing_(gpu.observe(*this)) {}

  Watch watch() const override { return watch_; }
  void on_command(const CommandEvent& event) override {
    commands.push_back({event.command.bytes[0], event.offset, event.list_address});
  }
  void on_token(u16 token, bool interrupt) override { tokens.emplace_back(token, interrupt); }
  void on_draw_done() override { ++draws_done; }
  void on_diagnostic(const Diagnostic& diagnostic) override { faults.push_back(diagnostic.fault); }
  void on_activity(const DrawActivity& activity) override { activities.push_back(activity); }
  void on_texture_tiles(u64 draw, std::span<const TextureTile> tiles) override {
    for (const TextureTile tile : tiles) texture_tiles.emplace_back(draw, tile);
  }
  void on_triangle(const TriangleTrace& triangle) override { triangles.push_back(triangle); }
  void on_fragment(const FragmentTrace& fragment) override { fragments.push_back(fragment); }

  std::vector<Seen> commands;
  std::vector<std::pair<u16, bool>> tokens;
  int draws_done = 0;
  std::vector<Fault> faults;
  std::vector<DrawActivity> activities;
  std::vector<std::pair<u64, TextureTile>> texture_tiles;
  std::vector<TriangleTrace> triangles;
  std::vector<FragmentTrace> fragments;

 private:
  Watch watch_;
  ObserverHandle observing_;
};

}  // namespace vaquita::test
