// A program's own controls, so that their effect can be watched in the other panels.
#include "viewer/debugger/panel.hpp"
#include "viewer/lesson/lesson_panel.hpp"

namespace vaquita::viewer {
namespace {

class ControlsPanel final : public Panel {
 public:
  explicit ControlsPanel(Workspace& workspace) : Panel(workspace, "Controls") {}

  bool applies() override {
    const Lesson* const lesson = work.transport().lesson();
    return lesson != nullptr && lesson->has_content();
  }

  void show() override {
    const Image& picture = *work.session().outcome().picture;
    panel_.show_briefly(*work.transport().lesson(),
                        {static_cast<float>(picture.width), static_cast<float>(picture.height)});
  }

 private:
  LessonPanel panel_;
};

}  // namespace

std::unique_ptr<Panel> controls_panel(Workspace& work) {
  return std::make_unique<ControlsPanel>(work);
}

}  // namespace vaquita::viewer
