#include "game/bot/chart.hpp"

#include <algorithm>
#include <iterator>

namespace fairdelve::game::bot {
namespace {

/// Rock around the known map. More than its border of one, so that the chart seldom has to grow.
constexpr int kMargin = 4;

}  // namespace

void Chart::update(const Explored& explored, Rect changed) {
  const TileMap& known = explored.tiles();
  if (level_.bounds().area() == 0) changed = known.bounds();
  make_room_for(changed, explored.heights().bounds().area() > 0);
  std::erase_if(frontier_, [&](Point tile) { return !explored.borders_the_unseen(tile); });
  if (treasure_ && known[*treasure_] != kTreasureMark) treasure_.reset();
  for (const Point tile : changed) {
    if (!explored.is_open(tile) || level_.is_walkable(tile)) continue;
    level_.tiles[tile] = known[tile] == static_cast<char>(Tile::stair) ? Tile::stair : Tile::floor;
    if (level_.has_heights()) level_.heights[tile] = explored.heights().at_or(tile, 0);
    note_mark(tile, known[tile]);
    if (!is_exit(tile) && explored.borders_the_unseen(tile)) frontier_.push_back(tile);
  }
  spread_outward(changed);
}

void Chart::make_room_for(Rect bounds, bool has_heights) {
  if (level_.bounds().contains(bounds.grown(1))) return;
  const Rect larger = level_.bounds().joined(bounds.grown(kMargin));
  level_.tiles.grow_to(larger, Tile::rock);
  outward_.grow_to(larger, kUnreachable);
  if (has_heights || level_.has_heights()) level_.heights.grow_to(larger, std::int8_t{0});
}

void Chart::note_mark(Point tile, char mark) {
  if (mark == kExitMark) exit_ = tile;
  if (mark == kTreasureMark) treasure_ = tile;
  if (mark == kSafeExitMark) level_.safe_exits.push_back(tile);
  if (mark == kEntranceMark) outward_[tile] = 0;
}

void Chart::spread_outward(Rect changed) {
  std::vector<Point> reached;
  for (const Point tile : changed.grown(1)) {
    if (outward_[tile] != kUnreachable) reached.push_back(tile);
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Point from = reached[next];
    for (const Point step : kSteps) {
      if (outward_[from + step] != kUnreachable || !level_.can_step(from, from + step)) continue;
      outward_[from + step] = outward_[from] + 1;
      reached.push_back(from + step);
    }
  }
}

std::vector<Point> Chart::leads(const Explored& explored) const {
  const auto is_unseen = [&explored](Point at) { return explored.tiles().at_or(at, kUnseen) == kUnseen; };
  const auto leads_on = [&](Point tile, Point step) {
    if (!is_unseen(tile + step)) return false;
    // From a corridor, a room shows as a row of floor with no wall beside it.
    for (const Point along : {turned(step), turned(step) * -1}) {
      if (level_.is_walkable(tile + along) && is_unseen(tile + along + step)) return true;
    }
    Point behind = tile - step;
    while (level_.is_walkable(behind) && !is_roomy(behind)) behind = behind - step;
    return level_.is_walkable(behind);
  };
  std::vector<Point> leads;
  std::ranges::copy_if(frontier_, std::back_inserter(leads), [&](Point tile) {
    return is_roomy(tile) || std::ranges::any_of(kSteps, [&](Point step) { return leads_on(tile, step); });
  });
  return leads;
}

bool Chart::is_roomy(Point tile) const {
  return level_.is_walkable(tile) && std::ranges::any_of(kSteps, [&](Point step) {
           return level_.is_walkable(tile + step) && level_.is_walkable(tile + turned(step)) &&
                  level_.is_walkable(tile + step + turned(step));
         });
}

}  // namespace fairdelve::game::bot
