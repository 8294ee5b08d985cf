#include <algorithm>
#include <array>

#include "game/audit/figure.hpp"
#include "game/hubs/hubs.hpp"
#include "game/hubs/measures.hpp"
#include "game/hubs/options.hpp"

namespace fairdelve::game::hubs {
namespace {

using audit::Figure;
using audit::percent_if;
using audit::Specimen;
using audit::whole;
using enum audit::Summary;
using Measured = std::optional<audit::Value>;

template <int (CellGraph::*Count)() const>
Measured count_of(const Specimen& floor) {
  return whole((CellGraph(floor.level).*Count)());
}

Measured graph_signature(const Specimen& floor) {
  return CellGraph(floor.level).signature();
}
Measured route_length(const Specimen& floor) {
  return whole(floor.route.length());
}

Measured halls(const Specimen& floor) {
  return whole(std::ranges::count(floor.level.rooms, "hall", &Room::kind));
}

Measured other_rooms(const Specimen& floor) {
  return whole(std::ranges::count_if(
      floor.level.rooms, [](const Room& room) { return room.kind != "hub" && room.kind != "hall"; }));
}

Measured hunters(const Specimen& floor) {
  return whole(std::ranges::count(floor.level.monsters, MonsterKind::hunter, &PlacedMonster::kind));
}

Measured exit_remoteness(const Specimen& floor) {
  return audit::percent(floor.route.length(), floor.route.from_entrance().longest());
}

Measured treasure_steps(const Specimen& floor) {
  return whole(2 * floor.route.detour(floor.level.treasure.value_or(floor.level.exit)));
}

Measured is_treasure_handy(const Specimen& floor) {
  return percent_if(treasure_steps(floor) < whole(floor.rules.values.number(kTreasureDetour)));
}

constexpr std::nullopt_t kAny = std::nullopt;
constexpr std::array kDepths{1};
constexpr std::array kFigures{
    Figure{"Hubs", least, count_of<&CellGraph::hubs>, whole(12)},
    Figure{"Hubs", most, count_of<&CellGraph::hubs>, kAny, whole(12)},
    Figure{"Halls", median, halls},
    Figure{"Rooms of another kind", most, other_rooms, kAny, 0},
    Figure{"Open tiles outside cells and links", most, count_of<&CellGraph::stray_tiles>, kAny, 0},
    Figure{"Loops of cells", least, count_of<&CellGraph::loops>, whole(1)},
    Figure{"Loops of cells", median, count_of<&CellGraph::loops>},
    Figure{"Hubs beside a hub", most, count_of<&CellGraph::hubs_beside_a_hub>, kAny, 0},
    Figure{"Hubs diagonal to two", most, count_of<&CellGraph::hubs_diagonal_to_two>, kAny, 0},
    Figure{"Squares of four linked cells", most, count_of<&CellGraph::squares>, kAny, 0},
    Figure{"Dead-end hubs beside an unlinked hall", most,
           count_of<&CellGraph::dead_end_hubs_beside_unlinked_hall>, kAny, 0},
    Figure{"Dead-end hubs", least, count_of<&CellGraph::dead_end_hubs>, whole(2)},
    Figure{"Dead-end hubs", median, count_of<&CellGraph::dead_end_hubs>, whole(2), whole(5)},
    Figure{"Graphs alike, even turned or mirrored", repeats, graph_signature, kAny, 0},
    Figure{"Walls removed", median, count_of<&CellGraph::removed_walls>, whole(1)},
    Figure{"Route", median, route_length},
    Figure{"Route over the longest walk", least, exit_remoteness, whole(60), kAny, "%"},
    Figure{"Steps that the treasure adds", median, treasure_steps},
    Figure{"Levels whose treasure adds too few", mean, is_treasure_handy, kAny, 0, "%"},
    Figure{"Hunters", least, hunters, whole(1)},
    Figure{"Hunters", most, hunters, kAny, whole(1)},
};

}  // namespace

constexpr audit::Claims kClaims{.depths = kDepths, .figures = kFigures};

}  // namespace fairdelve::game::hubs
