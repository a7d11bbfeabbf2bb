#pragma once

#include "analysis/hazards/array_watch.hpp"
#include "analysis/hazards/out_of_step_watch.hpp"
#include "analysis/hazards/texture_watch.hpp"
#include "stream/feed.hpp"

namespace vaquita::hazards {

/// Watches a Gpu, and hands each event to the rules that it concerns.
class Checker : public Observer {
 public:
  explicit Checker(Gpu& gpu);

  Log& log() { return log_; }
  /// Takes the hazards and the source lines that a live source knows of, too. The feed must not run
  /// on once the checker is gone.
  void follow(Feed& feed);
  /// Logs a hazard that a program's CPU has met.
  void report(const ProgramHazard& hazard);
  /// The next byte opens one of the source's Frames.
  void on_source_frame() { out_of_step_.on_source_frame(gpu_.offset()); }

 protected:
  void on_display_copy(const CopyPlan& /*copy*/) override { log_.end_pass(); }
  void on_scan_out() override { log_.end_scanned_frame(); }

 private:
  void on_command(const CommandEvent& event) override;
  void on_copy(const CopyPlan& copy) override;
  void on_diagnostic(const Diagnostic& diagnostic) override;
  void on_stream_end(ByteSpan unfinished) override;

  void on_bp_write(command::LoadBp load);
  void on_call(command::CallList call);
  void on_draw(const command::Draw& draw);
  void check_copy(const CopyPlan& copy);

  const Gpu& gpu_;
  Log log_;
  OutOfStepWatch out_of_step_;
  TextureWatch textures_;
  ArrayWatch arrays_;
  /// The rules for draws and copies can name the register at fault, which the Gpu's report cannot.
  bool checks_own_addresses_ = false;
  ObserverHandle observing_;
};

}  // namespace vaquita::hazards
