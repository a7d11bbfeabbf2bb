#include <cmath>

#include "console/ios/remote/packet.hpp"
#include "ipc_client.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

using console::join;
using console::little_endian16;
using Reports = std::vector<Bytes>;

Bytes part(const Bytes& bytes, std::size_t first, std::size_t count) {
  REQUIRE(first + count <= bytes.size());
  return {bytes.data() + first, bytes.data() + first + count};
}

/// Just enough of a Bluetooth stack to take a remote's call.
class BluetoothHost : public IpcClient {
 public:
  BluetoothHost() : device_(open("/dev/usb/oh1/57e/305")) {
    board.controllers[0].emplace();
    listen(events_);
    listen(data_);
  }

  Controller& controller() { return board.controllers[0].value(); }

  void command(u16 opcode, const Bytes& fields = {}) {
    const Buffer unused = reserve(2);
    const Bytes packet = join({little_endian16(opcode), {static_cast<u8>(fields.size())}, fields});
    await(send_ioctlv(device_, 0, {unused, unused, unused, unused, unused, unused, put(packet)}));
  }

  void send_on(u8 channel, const Bytes& payload) {
    const Bytes packet = join({{handle[0], static_cast<u8>(handle[1] | 0x20)},
                               little_endian16(payload.size() + 4),
                               little_endian16(payload.size()),
                               {channel, 0},
                               payload});
    await(send_ioctlv(device_, 1, {put(Bytes{0x02}), reserve(2), put(packet)}));
  }

  void signal(u8 code, u8 identifier, const Bytes& fields) {
    send_on(1, join({{code, identifier}, little_endian16(fields.size()), fields}));
  }

  // These take no time, and give nothing if nothing is waiting.
  Bytes next_event() { return next(events_); }
  /// The low byte of the channel, and then the payload.
  Bytes next_data() {
    const Bytes packet = next(data_);
    if (packet.empty()) return {};
    REQUIRE(part(packet, 2, 4) ==
            join({little_endian16(packet.size() - 4), little_endian16(packet.size() - 8)}));
    return join({{packet[6]}, part(packet, 8, packet.size() - 8)});
  }

  /// Gives the remote's address.
  Bytes take_call() {
    run_for(board.clock.hz() / 500);
    const Bytes call = next_event();
    REQUIRE(part(call, 0, 2) == Bytes{0x04, 10});
    Bytes address = part(call, 2, 6);
    command(0x0409, join({address, {0}}));
    REQUIRE(next_event() == Bytes{0x0F, 4, 0, 1, 0x09, 0x04});
    const Bytes connected = next_event();
    handle = part(connected, 3, 2);
    REQUIRE(connected == join({{0x03, 11, 0}, handle, address, {1, 0}}));
    control_channel = open_channel(0x11, our_control);
    report_channel = open_channel(0x13, our_reports);
    return address;
  }

  void connect() {
    command(0x0C1A, {2});
    REQUIRE(next_event() == Bytes{0x0E, 4, 1, 0x1A, 0x0C, 0});
    take_call();
  }

  Reports take_reports() {
    Reports reports;
    for (Bytes data; !(data = next_data()).empty();) {
      REQUIRE(part(data, 0, 2) == Bytes{our_reports, 0xA1});
      reports.push_back(part(data, 2, data.size() - 2));
    }
    return reports;
  }

  Reports order(const Bytes& report) {
    send_on(report_channel, join({{0xA2}, report}));
    expect_buffer_back();
    return take_reports();
  }

  Reports field() {
    hollywood.on_retrace();
    return take_reports();
  }

  void expect_buffer_back() { REQUIRE(next_event() == join({{0x13, 5, 1}, handle, {1, 0}})); }

  static constexpr u8 our_control = 0x50;
  static constexpr u8 our_reports = 0x51;
  Bytes handle;
  u8 control_channel = 0;
  u8 report_channel = 0;

 private:
  struct Pipe {
    u32 transfer = 0;
    u8 endpoint = 0;
    Buffer buffer{};
    u32 request = 0;
  };

  void listen(Pipe& pipe) {
    pipe.buffer = reserve(300);
    pipe.request =
        send_ioctlv(device_, pipe.transfer, {put(Bytes{pipe.endpoint}), reserve(2), pipe.buffer});
  }

  Bytes next(Pipe& pipe) {
    take_interrupts();
    const std::optional<s32> size = result_of(pipe.request);
    if (!size) return {};
    Bytes packet = get({pipe.buffer.address, static_cast<u32>(*size)});
    listen(pipe);
    return packet;
  }

  u8 open_channel(u8 service, u8 ours) {
    const Bytes request = next_data();
    const u8 theirs = request.at(7);
    REQUIRE(request == Bytes{1, 2, request[2], 4, 0, service, 0, theirs, 0});
    for (const u8 result : Bytes{1, 0}) {  // First "pending", and then "done".
      signal(3, request[2], {ours, 0, theirs, 0, result, 0, 0, 0});
      expect_buffer_back();
    }
    const Bytes configure = next_data();
    REQUIRE(configure == Bytes{1, 4, configure.at(2), 8, 0, ours, 0, 0, 0, 1, 2, 0xB9, 0});
    signal(5, configure[2], {theirs, 0, 0, 0, 0, 0});
    expect_buffer_back();
    signal(4, 77, {theirs, 0, 0, 0});
    expect_buffer_back();
    REQUIRE(next_data() == Bytes{1, 5, 77, 6, 0, ours, 0, 0, 0, 0, 0});
    return theirs;
  }

  s32 device_;
  Pipe events_{2, 0x81};
  Pipe data_{1, 0x82};
};

struct ConnectedHost : BluetoothHost {
  ConnectedHost() { connect(); }
};

/// Where libogc puts the pointer for an input report 33 or 37, from 0 to 1.
Axes pointer_in(const Bytes& report) {
  const Bytes dots = part(report, 6, 6);
  const bool extended = report[0] == 0x33;
  const int second_high = extended ? dots[5] >> 4 : dots[2];
  const auto in_view = [](u8 x, u8 y, int high) {
    return std::array{511.0 - (x | (high & 3) << 8), (y | (high & 12) << 6) - 384.0};
  };
  const auto left = in_view(dots[0], dots[1], dots[2] >> 4);
  const auto right = in_view(dots[3], dots[4], second_high);
  const double roll = std::atan2(report[3] - 128.0, report[5] - 128.0);
  const double slope = std::atan2(right[1] - left[1], right[0] - left[0]);
  CHECK(roll == Approx(-slope).margin(0.05));
  const double x = (left[0] + right[0]) / 2;
  const double y = (left[1] + right[1]) / 2;
  return {static_cast<float>((x * std::cos(slope) + y * std::sin(slope)) / 560 + 0.5),
          static_cast<float>((y * std::cos(slope) - x * std::sin(slope) - 110) / 420 + 0.5)};
}

}  // namespace

TEST_CASE_METHOD(BluetoothHost, "the adapter answers the commands that start it") {
  command(0x0C03);
  CHECK(next_event() == Bytes{0x0E, 4, 1, 0x03, 0x0C, 0});
  command(0x1005);
  CHECK(next_event() == Bytes{0x0E, 11, 1, 0x05, 0x10, 0, 0x53, 1, 0x40, 10, 0, 0, 0});
  command(0x1009);
  CHECK(next_event().size() == 12);
  command(0x0401);
  CHECK(next_event().at(0) == 0x0F);
  CHECK(next_event() == Bytes{0x01, 1, 0});
  command(0x0419, Bytes(10));
  CHECK(next_event().at(0) == 0x0F);
  CHECK(next_event().size() == 257);
  command(0x0406, {0, 1, 0x13});
  CHECK(next_event() == Bytes{0x0F, 4, 2, 1, 0x06, 0x04});
  // No remote calls before the program listens.
  run_for(board.clock.hz());
  hollywood.on_retrace();
  CHECK(next_event().empty());
}

TEST_CASE_METHOD(ConnectedHost, "a remote reports its buttons at the very retrace") {
  CHECK(field() == Reports{Bytes{0x30, 0, 0}});
  const std::map<Button, u16> bits{
      {Button::left, 0x100},   {Button::right, 0x200}, {Button::down, 0x400}, {Button::up, 0x800},
      {Button::start, 0x1000}, {Button::y, 1},         {Button::x, 2},        {Button::b, 4},
      {Button::a, 8},          {Button::minus, 0x10},  {Button::home, 0x80},  {Button::z, 0}};
  for (const auto& [button, bit] : bits) {
    controller() = {};
    controller().press(button);
    CHECK(field() == Reports{join({{0x30}, console::big_endian16(bit)})});
  }
}

TEST_CASE_METHOD(ConnectedHost, "a remote answers orders on either channel") {
  CHECK(order({0x11, 0x10}).empty());
  CHECK(order({0x13, 0x06}) == Reports{Bytes{0x22, 0, 0, 0x13, 0}});
  CHECK(order({0x15, 0}) == Reports{Bytes{0x20, 0, 0, 0x1A, 0, 0, 200}});
  CHECK(part(order({0x17, 0, 0, 0, 0x16, 0, 7}).at(0), 0, 13) ==
        Bytes{0x21, 0, 0, 0x60, 0, 0x16, 0x80, 0x80, 0x80, 0, 0x9A, 0x9A, 0x9A});
  CHECK(order({0x17, 4, 0xA6, 0, 0xFA, 0, 6}).at(0).at(3) == 0xF7);
  CHECK(order({0x17, 0, 0, 0, 0, 0xFF, 0xFF}).at(0).at(3) == 0xF8);

  send_on(control_channel, {0x52, 0x12, 0x02, 0x31});
  expect_buffer_back();
  CHECK(next_data() == Bytes{our_control, 0});
  CHECK(take_reports() == Reports{Bytes{0x22, 0, 0, 0x12, 0}});

  const std::array<std::size_t, 8> sizes{3, 6, 11, 18, 22, 22, 22, 22};
  for (u8 format = 0x30; const std::size_t size : sizes) {
    order({0x12, 0, format++});
    CHECK(field().at(0).size() == size);
  }
}

TEST_CASE_METHOD(ConnectedHost, "a remote feels its tilt") {
  order({0x12, 0, 0x31});
  CHECK(field().at(0) == Bytes{0x31, 0, 0, 0x80, 0x80, 0x9A});
  InputScript("0 tilt=0.5,0", "").apply(0, controller());
  CHECK(field().at(0) == Bytes{0x31, 0, 0x40, 564 / 4, 0x80, 602 / 4});
  controller().tilt = {-1, 1};
  CHECK(field().at(0) == Bytes{0x31, 0x40, 0x20, 438 / 4, 586 / 4, 0x80});
}

TEST_CASE_METHOD(ConnectedHost, "the camera blinks before each move of the pointer") {
  order({0x12, 0, GENERATE(u8{0x33}, u8{0x37})});
  controller().pointer = Axes{0.5F, 0.5F};
  const Bytes blind = field().at(0);
  CHECK(part(blind, 6, 10) == Bytes(10, 0xFF));
  order({0x13, 0x04});

  for (const Axes aim : {Axes{0.25F, 0.75F}, Axes{0, 0}, Axes{1, 1}}) {
    controller().pointer = aim;
    Reports reports = field();
    CHECK(pointer_in(reports.back()).x == Approx(aim.x).margin(1e-6));
    CHECK(pointer_in(reports.back()).y == Approx(aim.y).margin(1e-6));
    CHECK(field() == Reports{reports.back()});
    reports.pop_back();
    CHECK(reports == Reports(8, blind));
  }
  controller().pointer.reset();
  CHECK(field() == Reports(9, blind));

  controller().pointer = Axes{0.7F, 0.2F};
  controller().tilt = {0.6F, 0.3F};
  const Axes rolled = pointer_in(field().back());
  CHECK(rolled.x == Approx(0.7).margin(0.005));
  CHECK(rolled.y == Approx(0.2).margin(0.005));
}

TEST_CASE_METHOD(ConnectedHost, "a nunchuk is read plainly, or with the old key") {
  order({0x12, 0, 0x32});
  controller().stick = {-1, 0.5F};
  controller().press(Button::l);
  const Bytes plain{28, 178, 0x80, 0x80, 0xB3, 1};
  order({0x16, 4, 0xA4, 0, 0x40, 1, 0});
  Bytes decrypted = part(field().at(0), 3, 6);
  for (u8& byte : decrypted) byte = static_cast<u8>((byte ^ 0x17) + 0x17);
  CHECK(decrypted == plain);

  CHECK(order({0x16, 4, 0xA4, 0, 0xF0, 1, 0x55}) == Reports{Bytes{0x22, 0, 0, 0x16, 0}});
  CHECK(part(field().at(0), 3, 6) == plain);
  const Reports registers = order({0x17, 4, 0xA4, 0, 0x20, 0, 224});
  REQUIRE(registers.size() == 14);
  CHECK(part(registers.front(), 14, 6) == Bytes{228, 28, 128, 228, 28, 128});
  CHECK(part(registers.back(), 16, 6) == Bytes{0, 0, 0xA4, 0x20, 0, 0});
}

TEST_CASE_METHOD(ConnectedHost, "remotes come and go with their controllers") {
  board.controllers[2].emplace().press(Button::a);
  run_for(board.clock.hz() / 100);
  field();
  CHECK(take_call().front() == 3);
  CHECK(field() == Reports{Bytes{0x30, 0, 0}, Bytes{0x30, 0, 8}});
  board.controllers = {};
  hollywood.on_retrace();
  CHECK(next_event() == join({{0x05, 4, 0}, handle, {0x13}}));
  CHECK(take_reports().size() == 1);
}

TEST_CASE_METHOD(ConnectedHost, "a remote that was hung up on calls again at a new press") {
  controller().press(Button::home);
  field();
  if (GENERATE(false, true)) {
    command(0x0406, join({handle, {0x13}}));
    CHECK(next_event().at(0) == 0x0F);
  } else {
    for (const Bytes& ends :
         {Bytes{report_channel, 0, our_reports, 0}, Bytes{control_channel, 0, our_control, 0}}) {
      signal(6, 9, ends);
      expect_buffer_back();
      CHECK(next_data() == join({{1, 7, 9, 4, 0}, ends}));
    }
  }
  run_for(board.clock.hz());
  CHECK(field().empty());
  CHECK(next_event().at(0) == 0x05);
  CHECK(next_event().empty());
  controller().press(Button::a);
  field();
  take_call();
  CHECK(field().size() == 1);
}

TEST_CASE_METHOD(ConnectedHost, "input does not pile up while the program is not listening") {
  for (int retrace = 0; retrace < 1000; ++retrace) hollywood.on_retrace();
  CHECK(take_reports().size() == 2);
}

TEST_CASE_METHOD(ConnectedHost, "random packets do no harm") {
  Random random(GENERATE(1, 2));
  const auto fields = [&] {
    Bytes bytes(random.below(12));
    for (u8& byte : bytes)
      byte = random.pick<u8>({0, 0, 4, 0x33, 0x37, 0x40, 0x41, 0xA4, random.byte()});
    return bytes;
  };
  controller().pointer = Axes{0.5F, 0.5F};
  for (int step = 0; step < 4000; ++step) {
    const auto number = static_cast<u8>(random.between(0x10, 0x1A));
    send_on(random.pick({control_channel, report_channel, random.byte()}),
            join({{random.pick<u8>({0xA2, 0x52, 0}), number}, fields()}));
    if (step > 2000) signal(static_cast<u8>(random.below(12)), random.byte(), fields());
    if (step > 3000) command(static_cast<u16>(0x400 + random.below(32)), join({handle, fields()}));
    hollywood.on_retrace();
  }
  const auto drain = [&] {
    int packets = 0;
    while (!next_event().empty() || !next_data().empty()) ++packets;
    return packets;
  };
  CHECK(drain() < 2100);
  command(0x0C03);
  drain();
  connect();
  CHECK(field().size() == 1);
}

}  // namespace vaquita::test
