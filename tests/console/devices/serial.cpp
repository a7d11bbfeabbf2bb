#include "console/devices/bench.hpp"

namespace vaquita::test {
namespace {

struct SerialBench : DeviceBench {
  SerialBench() { board.controllers[1].emplace(); }

  void send(u32 port, u8 command) {
    si.write(0x80, u32{command} << 24);
    si.write(0x34, 0xC001'0301 | port << 1);
  }
  Controller& pad() { return *board.controllers[1]; }
};

TEST_CASE_METHOD(SerialBench, "A pad tells its type and its origin") {
  send(1, 0x00);
  CHECK(si.read(0x80) >> 8 == 0x09'0000);
  CHECK((si.read(0x34) & 0xA000'0001) == 0x8000'0000);
  CHECK(is_up(Interrupt::serial));
  si.write(0x34, si.read(0x34));
  CHECK_FALSE(is_up(Interrupt::serial));

  send(1, 0x41);
  CHECK(si.read(0x80) == 0x0080'8080);
  CHECK(si.read(0x84) == 0x8080'0000);
  CHECK(si.read(0x38) == 0);
}

TEST_CASE_METHOD(SerialBench, "An empty port gives no response") {
  send(2, 0x00);
  CHECK((si.read(0x34) & 0xA000'0001) == 0xA000'0000);
  CHECK(si.read(0x38) == 0x0000'0800);
  si.write(0x38, 0x0000'0F00);
  CHECK(si.read(0x38) == 0);
  send(1, 0x00);
  CHECK((si.read(0x34) & 0x2000'0000) == 0);
}

TEST_CASE_METHOD(SerialBench, "Each button has its bit") {
  const std::vector<std::pair<Button, u32>> bits{
      {Button::start, 28}, {Button::y, 27},    {Button::x, 26},     {Button::b, 25},
      {Button::a, 24},     {Button::l, 22},    {Button::r, 21},     {Button::z, 20},
      {Button::up, 19},    {Button::down, 18}, {Button::right, 17}, {Button::left, 16}};
  for (const auto& [button, bit] : bits) {
    pad() = {};
    pad().press(button);
    pad().press(Button::home);
    CHECK(si.read(12 + 4) == (0x0080'8080 | 1U << bit));
  }
}

TEST_CASE_METHOD(SerialBench, "A polled pad always has its present state ready") {
  si.write(0x30, 0x00F6'0240);
  pad().stick = {1, -1};
  pad().substick = {-0.5F, 0.25F};
  pad().triggers = {0.5F, 0};
  pad().press(Button::r);
  CHECK(si.read(0x38) == 0x0020'0000);
  CHECK(si.read(12 + 4) == 0x00A0'E41C);
  CHECK(si.read(12 + 8) == 0x4E99'7FFF);
  CHECK(si.read(0x38) == 0x0020'0000);

  board.controllers[1].reset();
  CHECK(si.read(0x38) == 0x0008'0000);
  CHECK(si.read(12 + 4) >> 31 == 1);
}

TEST_CASE_METHOD(SerialBench, "The polling interrupt comes twice a field, until it is read") {
  si.write(0x30, 0x00F6'0240);
  si.write(0x34, 0x0800'0000);
  for (int poll = 0; poll < 2; ++poll) {
    CHECK(wait_for(Interrupt::serial) == second() / 120);
    CHECK(si.read(0x34) == 0x1800'0000);
    si.read(12 + 4);
  }
}

}  // namespace
}  // namespace vaquita::test
