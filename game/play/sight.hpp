#pragma once

#include <array>
#include <cstdint>

#include "game/core/level.hpp"
#include "game/rules/rules.hpp"

namespace fairdelve::game {

constexpr bool is_within(Point offset, int radius) {
  return (offset.x * offset.x) + (offset.y * offset.y) <= radius * radius;
}

/// What a player sees from a tile, as far as its light goes as the crow flies. An open tile shows when the
/// line between the two centres is clear, and rock when any part of it is lit.
class Sight {
 public:
  Sight(const Level& level, Point eye);

  /// The box around all that shows.
  Rect bounds() const { return bounds_; }
  /// For a tile within the bounds.
  bool shows(Point tile) const { return (rows_[tile.y - corner_.y] >> (tile.x - corner_.x) & 1) != 0; }

  /// Copies the cells of the tiles that show. Both grids must hold the bounds.
  template <class From, class Onto>
  void copy(const Grid<From>& from, Grid<Onto>& onto) const {
    const Rect box = bounds_;
    for (int y = box.y; y <= box.bottom(); ++y) {
      const From* source = &from[{box.x, y}];
      Onto* target = &onto[{box.x, y}];
      std::uint32_t shown = rows_[y - corner_.y] >> (box.x - corner_.x);
      for (int x = 0; x < box.w; ++x, shown >>= 1) {
        // Looked up and not branched on, since the processor can't guess it.
        target[x] = std::array{target[x], static_cast<Onto>(source[x])}[shown & 1];
      }
    }
  }

 private:
  template <int AheadX, int AheadY>
  void light_quadrant(const Level& level, int radius);

  Point corner_;
  /// A bit for each tile, counted from the corner.
  std::array<std::uint32_t, (2 * kSightRadius) + 1> rows_{};
  Rect bounds_;
};

/// Whether an open tile would show in a light of that radius, without working out the rest. It is the same
/// both ways.
bool in_sight(const Level& level, Point eye, Point target, int radius);
/// The same at any distance.
bool line_is_clear(const Level& level, Point eye, Point target);

}  // namespace fairdelve::game
