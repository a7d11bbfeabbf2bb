#include "console/cpu/pairs.hpp"

#include "console/cpu/branch.hpp"
#include "console/cpu/floating_point.hpp"
#include "console/cpu/integer.hpp"
#include "console/cpu/load_store.hpp"

namespace vaquita::console::gekko {
namespace {

// clang-format off
/// The kinds that compilers emit most, each going on with `Next`. The number of pairs is the square
/// of this list's length, and so is the time that they take to compile.
template <Handler Next>
constexpr auto common_kinds = std::to_array<Handler>({
    plain<assign<constant>, 1, Next>,                                                   // li, lis
    plain<assign<adder<Sign::plus, Second::immediate>>, 1, Next>,                       // addi
    plain<assign<adder<Sign::plus, Second::rb>>, 1, Next>,                              // add
    plain<assign<adder<Sign::plus, Second::immediate, Carry::read_and_written>>, 1, Next>,// addze
    plain<assign<adder<Sign::minus, Second::rb>>, 1, Next>,                             // subf
    plain<assign<multiply_low<Second::rb>>, clocks::multiply, Next>,                    // mullw
    plain<assign<logic<Or, Second::rb>>, 1, Next>,                                      // or, mr
    plain<assign<rotate_and_mask>, 1, Next>,                                            // rlwinm
    plain<assign<shift_right_algebraic<Second::immediate>>, 1, Next>,                   // srawi
    plain<compare<s32, Second::immediate>, 1, Next>,                                    // cmpwi
    plain<compare<s32, Second::rb>, 1, Next>,                                           // cmpw
    plain<compare<u32, Second::immediate>, 1, Next>,                                    // cmplwi
    branch<When::bit_set, Target::same_page, false, Next>,                              // beq, blt
    branch<When::bit_clear, Target::same_page, false, Next>,                            // bne, bge
    branch<When::counter_left, Target::same_page, false, Next>,                         // bdnz
    access<Load<u32>, Mode::indexed, false, Next>,                                      // lwzx
    access<Load<u16>, Mode::displaced, false, Next>,                                    // lhz
    access<Load<s16>, Mode::displaced, false, Next>,                                    // lha
    access<Load<u32>, Mode::displaced, false, Next>,                                    // lwz
    access<Load<u8>, Mode::displaced, false, Next>,                                     // lbz
    access<LoadSingle, Mode::displaced, false, Next>,                                   // lfs
    access<Store<u32>, Mode::displaced, false, Next>,                                   // stw
    access<StoreSingle, Mode::displaced, false, Next>,                                  // stfs
    access<Store<u8>, Mode::displaced, false, Next>,                                    // stb
    calculate_quickly<Operation::multiply, Single, Next>,                               // fmuls
    calculate_quickly<Operation::multiply_add, Single, Next>,                           // fmadds
});
// clang-format on

constexpr auto singles = common_kinds<dispatch>;

/// By the second kind, and then by the first.
constexpr auto pairs = []<std::size_t... Kind>(std::index_sequence<Kind...>) {
  return std::array{common_kinds<singles[Kind]>...};
}
(std::make_index_sequence<singles.size()>{});

}  // namespace

Handler pair_of(Handler first, Handler second) {
  const auto kind_of = [](Handler handler) {
    return static_cast<std::size_t>(std::ranges::find(singles, handler) - singles.begin());
  };
  if (std::max(kind_of(first), kind_of(second)) == singles.size()) return first;
  return pairs[kind_of(second)][kind_of(first)];
}

}  // namespace vaquita::console::gekko
