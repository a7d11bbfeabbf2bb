// Plays the ROM that it is given. Without one, it only shows that it links and starts.
#include <vaquita/roms.hpp>
#include <vaquita/viewer.hpp>

int main(int count, char** arguments) {
  if (count > 1) vaquita::play(*vaquita::open_rom(arguments[1]));
}
