#include "game/audit/shadows.hpp"

#include "game/play/sight.hpp"

namespace fairdelve::game::audit {
namespace {

/// Columns sideways for each row ahead, as an exact fraction with a positive `rows`.
struct Slope {
  int columns;
  int rows;
};

int divide_down(int dividend, int divisor) {
  return (dividend / divisor) - (dividend % divisor < 0 ? 1 : 0);
}

/// The column that a slope crosses in a row. Between two, `first` takes the higher and `last` the lower.
int first_column(Slope slope, int row) {
  return divide_down((2 * row * slope.columns) + slope.rows, 2 * slope.rows);
}

int last_column(Slope slope, int row) {
  return -first_column({-slope.columns, slope.rows}, row);
}

/// The quarter of the plane that lies `ahead` of the eye, lit row by row.
struct Quadrant {
  const Level& level;
  Point eye;
  Point ahead;
  int radius;
  std::vector<Point>& seen;

  void light(int row, Slope from, Slope to) const {
    if (row > radius) return;
    bool in_gap = false;
    const int last = last_column(to, row);
    for (int column = first_column(from, row); column <= last; ++column) {
      const Point tile = eye + (ahead * row) + (turned(ahead) * column);
      const bool rock = level.blocks_sight(tile);
      const bool centre_is_lit =
          column * from.rows >= row * from.columns && column * to.rows <= row * to.columns;
      if ((rock || centre_is_lit) && is_within({row, column}, radius)) seen.push_back(tile);

      const Slope edge{(2 * column) - 1, 2 * row};
      if (rock && in_gap) light(row + 1, from, edge);
      if (rock) from = {(2 * column) + 1, 2 * row};
      in_gap = !rock;
    }
    if (in_gap) light(row + 1, from, to);
  }
};

}  // namespace

std::vector<Point> tiles_in_sight(const Level& level, Point eye, int radius) {
  std::vector<Point> seen;
  seen.push_back(eye);
  for (const Point ahead : kSteps) Quadrant{level, eye, ahead, radius, seen}.light(1, {-1, 1}, {1, 1});
  return seen;
}

}  // namespace fairdelve::game::audit
