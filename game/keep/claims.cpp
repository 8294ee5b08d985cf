#include <array>

#include "game/audit/figure.hpp"
#include "game/audit/measures.hpp"
#include "game/keep/keep.hpp"

namespace fairdelve::game::keep {
namespace {

std::optional<audit::Value> loops(const audit::Specimen& floor) {
  return audit::whole(audit::count_loops(floor.level));
}

constexpr std::array kDepths{1, 2, 3};
constexpr std::array kFigures{audit::Figure{"Loops", audit::Summary::least, loops, audit::whole(1)}};

}  // namespace

constexpr audit::Claims kClaims{.depths = kDepths, .figures = kFigures};

}  // namespace fairdelve::game::keep
