#include "viewer/controllers.hpp"

#include <SDL.h>

namespace vaquita::viewer {
namespace {

struct ButtonBinding {
  Button button;
  SDL_Scancode key;
  SDL_GameControllerButton pad;
};

constexpr std::array<ButtonBinding, 14> bindings{{
    {Button::a, SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_A},
    {Button::b, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_B},
    {Button::x, SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_X},
    {Button::y, SDL_SCANCODE_2, SDL_CONTROLLER_BUTTON_Y},
    {Button::start, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START},
    {Button::minus, SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_BACK},
    {Button::home, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_GUIDE},
    {Button::z, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {Button::l, SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {Button::r, SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    {Button::up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {Button::down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {Button::left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {Button::right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
}};

/// How far a key or a stick tilts a remote: about 45 degrees.
constexpr float full_tilt = 0.7F;

/// SDL keeps a controller open until it quits, and finds the same one again.
SDL_GameController* game_controller(int channel) {
  for (int device = 0; device < SDL_NumJoysticks(); ++device) {
    if (!SDL_IsGameController(device) || channel-- > 0) continue;
    SDL_GameController* open =
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    return open ? open : SDL_GameControllerOpen(device);
  }
  return nullptr;
}

Controller read_game_controller(SDL_GameController* pad) {
  const auto axis = [&](SDL_GameControllerAxis which) {
    return std::max(-1.0F, SDL_GameControllerGetAxis(pad, which) / float{SDL_JOYSTICK_AXIS_MAX});
  };
  Controller controller{
      .stick = {axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)},
      .substick = {axis(SDL_CONTROLLER_AXIS_RIGHTX), -axis(SDL_CONTROLLER_AXIS_RIGHTY)},
      .triggers = {axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT), axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)},
      .pointer = {}};
  // A remote has no second stick, so that one is free to tilt it.
  controller.tilt = {controller.substick.x * full_tilt, controller.substick.y * full_tilt};
  for (const ButtonBinding& binding : bindings)
    controller.press(binding.button, SDL_GameControllerGetButton(pad, binding.pad) != 0);
  // A GameCube's triggers click at the end of their travel.
  constexpr float click = 0.9F;
  controller.press(Button::l, controller.triggers.x > click);
  controller.press(Button::r, controller.triggers.y > click);
  return controller;
}

void add_keyboard_and_mouse(const App& window, Controller& controller) {
  for (const ButtonBinding& binding : bindings)
    controller.press(binding.button, window.key_down(binding.key));
  const auto push = [&](float& axis, SDL_Scancode less, SDL_Scancode more, float reach = 1) {
    if (window.key_down(less) != window.key_down(more))
      axis = window.key_down(more) ? reach : -reach;
  };
  push(controller.stick.x, SDL_SCANCODE_A, SDL_SCANCODE_D);
  push(controller.stick.y, SDL_SCANCODE_S, SDL_SCANCODE_W);
  push(controller.substick.x, SDL_SCANCODE_J, SDL_SCANCODE_L);
  push(controller.substick.y, SDL_SCANCODE_K, SDL_SCANCODE_I);
  push(controller.tilt.x, SDL_SCANCODE_F, SDL_SCANCODE_H, full_tilt);
  push(controller.tilt.y, SDL_SCANCODE_G, SDL_SCANCODE_T, full_tilt);
  if (const auto mouse = window.pointer()) {
    controller.pointer = Axes{mouse->x, mouse->y};
    controller.press(Button::a, mouse->left);
    controller.press(Button::b, mouse->right);
  }
}

}  // namespace

LiveSource::Controllers read_controllers(const App& window) {
  LiveSource::Controllers controllers{Controller{}};
  for (std::size_t port = 0; port < controllers.size(); ++port) {
    if (SDL_GameController* pad = game_controller(static_cast<int>(port)))
      controllers[port] = read_game_controller(pad);
  }
  add_keyboard_and_mouse(window, controllers[0].value());
  return controllers;
}

}  // namespace vaquita::viewer
