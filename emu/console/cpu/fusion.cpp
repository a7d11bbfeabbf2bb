#include "console/cpu/fusion.hpp"

#include "console/cpu/branch.hpp"
#include "console/cpu/floating_point.hpp"
#include "console/cpu/integer.hpp"
#include "console/cpu/load_store.hpp"

namespace vaquita::console::gekko {
namespace {

// The kinds that compilers emit most, under the names of their instructions.

using Li = Plain<assign<constant>>;
using Addi = Plain<assign<adder<Sign::plus, Second::immediate>>>;
using Add = Plain<assign<adder<Sign::plus, Second::rb>>>;
using Addze = Plain<assign<adder<Sign::plus, Second::immediate, Carry::read_and_written>>>;
using Subf = Plain<assign<adder<Sign::minus, Second::rb>>>;
using Mullw = Plain<assign<multiply_low<Second::rb>>, clocks::multiply>;
using OrRegisters = Plain<assign<logic<Or, Second::rb>>>;
using Rlwinm = Plain<assign<rotate_and_mask>>;
using Srawi = Plain<assign<shift_right_algebraic<Second::immediate>>>;
using Cmpwi = Plain<compare<s32, Second::immediate>>;
using Cmpw = Plain<compare<s32, Second::rb>>;
using Cmplwi = Plain<compare<u32, Second::immediate>>;
using Cmplw = Plain<compare<u32, Second::rb>>;
using Lwz = Access<Load<u32>>;
using Lwzx = Access<Load<u32>, Mode::indexed>;
using Lhz = Access<Load<u16>>;
using Lha = Access<Load<s16>>;
using Lbz = Access<Load<u8>>;
using Lbzx = Access<Load<u8>, Mode::indexed>;
using Stw = Access<Store<u32>>;
using Stb = Access<Store<u8>>;
using Lfs = Access<LoadSingle>;
using Stfs = Access<StoreSingle>;
using Fmuls = Calculation<Operation::multiply, Single>;
using Fmadds = Calculation<Operation::multiply_add, Single>;
using Bc = Branch<When::condition_holds, Target::same_page>;
using Bdnz = Branch<When::counter_left, Target::same_page>;
using Bdz = Branch<When::counter_zero, Target::same_page>;
using B = Branch<When::always, Target::same_page>;

/// A kind whose `Operand` is the target of the instruction before.
template <class Base, u8 Op::*Operand = &Op::a>
struct Chained : Base {
  static constexpr u8 Op::*chained = Operand;
};

template <class Base>
constexpr Handler handler_alone = handler<Base>;
template <class Base, u8 Op::*Operand>
constexpr Handler handler_alone<Chained<Base, Operand>> = handler<Base>;

template <class Candidate>
bool is_of_kind(std::span<const Op> ops, std::size_t at) {
  if (at >= ops.size() || ops[at].handler != handler_alone<Candidate>) return false;
  if constexpr (Candidate::chained != nullptr) return ops[at].*Candidate::chained == ops[at - 1].d;
  return true;
}

/// The kinds that can begin a fused handler.
template <class... Heads>
struct AnyOf {
  /// The handler that joins the first Op to a tail of these kinds. Null if the Ops are otherwise.
  template <class... Tail>
  static Handler followed_by(std::span<const Op> ops) {
    static constexpr std::array<Handler, sizeof...(Heads)> fused{handler<Heads, Tail...>...};
    static_assert(sizeof...(Tail) < longest_fusion);
    std::size_t at = 0;
    return (is_of_kind<Tail>(ops, ++at) && ...) ? choose(ops[0].handler, fused) : nullptr;
  }

  template <class... Seconds>
  static Handler followed_by_any_of(std::span<const Op> ops) {
    Handler found = nullptr;
    (... || (found = followed_by<Seconds>(ops)));
    return found;
  }

  [[gnu::noinline]] static Handler choose(Handler head, std::span<const Handler> fused) {
    static constexpr std::array<Handler, sizeof...(Heads)> alone{handler<Heads>...};
    const auto found = std::ranges::find(alone, head);
    return found == alone.end() ? nullptr : fused[found - alone.begin()];
  }
};

// The time that this file takes to compile grows with the products of these lists. They follow the
// counts of instructions in some forty public programs.

template <class... More>
using ResultsAnd =
    AnyOf<Addi, Add, Subf, Mullw, OrRegisters, Rlwinm, Srawi, Lwz, Lwzx, Lhz, Lbz, Lbzx, More...>;
using Results = ResultsAnd<>;
using Common = ResultsAnd<Li, Addze, Stw, Stb, Bc>;

/// In order of preference.
constexpr std::array fusions{
    Results::followed_by<Chained<Cmpwi>, Chained<Bc>>,
    Common::followed_by<Cmpwi, Chained<Bc>>,
    Common::followed_by<Cmpw, Chained<Bc>>,
    Common::followed_by<Cmplwi, Chained<Bc>>,
    Common::followed_by<Cmplw, Chained<Bc>>,
    AnyOf<Cmpwi, Cmpw, Cmplwi, Cmplw>::followed_by<Chained<Bc>>,
    AnyOf<Srawi>::followed_by<Chained<Addze>>,
    Results::followed_by_any_of<Chained<Addi>, Chained<Add>, Chained<Add, &Op::b>, Chained<Subf>,
                                Chained<OrRegisters>, Chained<Rlwinm>, Chained<Lwz>,
                                Chained<Stw, &Op::d>>,
    Common::followed_by_any_of<Li, Addi, Add, Subf, Mullw, OrRegisters, Rlwinm, Srawi, Lwz, Lwzx,
                               Lhz, Lha, Lbz, Lbzx, Stw, Stb, Lfs, Bc, Bdnz, Bdz, B>,
    AnyOf<Lfs, Stfs, Fmuls, Fmadds>::followed_by_any_of<Lfs, Stfs, Fmuls, Fmadds, Addi>,
};

}  // namespace

Handler fuse(std::span<const Op> ops) {
  for (const auto fusion : fusions) {
    if (const Handler fused = fusion(ops)) return fused;
  }
  return ops[0].handler;
}

}  // namespace vaquita::console::gekko
