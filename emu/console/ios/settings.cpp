#include "console/ios/settings.hpp"

#include <bit>
#include <vaquita/base/files.hpp>

#include "console/ios/bluetooth/remote_link.hpp"

namespace vaquita::console {
namespace {

// An entry of SYSCONF is a byte with its type and the length of its name, the name, and the value.
enum class SettingType : u8 { long_array = 1, short_array = 2, byte = 3, word = 5 };

Packet setting(SettingType type, std::string_view name, const Packet& value) {
  const auto header = static_cast<u8>(static_cast<std::size_t>(type) << 5 | (name.size() - 1));
  return join({{header}, {name.begin(), name.end()}, value});
}

Packet byte_setting(std::string_view name, u8 value) {
  return setting(SettingType::byte, name, {value});
}

Packet word_setting(std::string_view name, u8 value) {
  return setting(SettingType::word, name, {0, 0, 0, value});
}

Packet array_setting(std::string_view name, const Packet& value) {
  return setting(SettingType::long_array, name, join({big_endian16(value.size() - 1), value}));
}

/// A count, and then records of an address and a name: ten for the remotes that are paired, four
/// for those of the players, and two for other devices.
Packet paired_remotes() {
  constexpr std::size_t record_size = 6 + 64;
  constexpr std::size_t first_player = 10;
  constexpr std::size_t records = 16;
  Packet list(1 + records * record_size);
  list[0] = LiveSource::controller_ports;
  for (std::size_t port = 0; port < LiveSource::controller_ports; ++port) {
    const Packet address = remote_address(port);
    const Packet record =
        join({{address.rbegin(), address.rend()}, {remote_name.begin(), remote_name.end()}});
    for (const std::size_t place : {port, first_player + port})
      std::ranges::copy(record, &list[1 + place * record_size]);
  }
  return list;
}

}  // namespace

std::vector<u8> make_sysconf(const Setup& setup) {
  constexpr std::size_t guest_list_size = 0x205;
  const std::vector<Packet> entries{
      array_setting("BT.DINF", paired_remotes()),
      array_setting("BT.CDIF", Packet(guest_list_size)),  // WPAD_Init fails without it.
      byte_setting("BT.BAR", 1),                          // The sensor bar is above the screen.
      word_setting("BT.SENS", 3),                         // The camera's sensitivity.
      byte_setting("BT.MOT", 1),                          // Rumble.
      byte_setting("BT.SPKV", 0x58),                      // The volume of the remote's speaker.
      byte_setting("IPL.AR", setup.widescreen ? 1 : 0),
      byte_setting("IPL.PGS", setup.television == Television::progressive ? 1 : 0),
      byte_setting("IPL.E60", 0),  // PAL at 60 Hz.
      byte_setting("IPL.LNG", 1),  // English.
      byte_setting("IPL.SND", 1),  // Stereo.
      byte_setting("IPL.DH", 0),   // The picture's horizontal offset.
      byte_setting("IPL.SSV", 0),  // The screen saver.
      word_setting("IPL.CB", 0),   // Seconds to add to the real-time clock.
      setting(SettingType::short_array, "IPL.IDL", {1, 0, 0}),  // Two bytes: no standby.
  };

  // The entries follow their count and their offsets.
  Packet file = join({{'S', 'C', 'v', '0'}, big_endian16(entries.size())});
  std::size_t offset = file.size() + entries.size() * sizeof(u16);
  for (const Packet& entry : entries) {
    append(file, big_endian16(offset));
    offset += entry.size();
  }
  for (const Packet& entry : entries) append(file, entry);
  constexpr std::size_t file_size = 0x4000;
  constexpr std::string_view ending = "SCed";
  file.resize(file_size - ending.size());
  append(file, as_bytes(ending));
  return file;
}

std::vector<u8> make_setting_txt(const Setup& setup) {
  const std::string_view text = setup.television == Television::pal
                                    ? "AREA=EUR\r\nVIDEO=PAL\r\nGAME=EU\r\n"
                                    : "AREA=USA\r\nVIDEO=NTSC\r\nGAME=US\r\n";
  constexpr std::size_t file_size = 0x100;
  std::vector<u8> file(file_size);
  std::ranges::copy(text, file.begin());
  // The file is scrambled with a key that turns by one bit for each byte.
  u32 key = 0x73B5'DBFA;
  for (u8& byte : file) {
    byte ^= static_cast<u8>(key);
    key = std::rotl(key, 1);
  }
  return file;
}

}  // namespace vaquita::console
