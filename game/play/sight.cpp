#include "game/play/sight.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <numeric>

namespace fairdelve::game {
namespace {

/// Columns sideways for each row ahead, as an exact fraction with a positive `rows`.
struct Slope {
  int columns;
  int rows;

  constexpr bool operator<(Slope other) const { return columns * other.rows < other.columns * rows; }
};

// Between straight ahead and a diagonal, the edges of the tiles cut the light into beams. Each beam meets one
// tile of every row, so it is lit or dark as a whole, and a set of beams is a word with a bit for each.
using Beams = std::uint64_t;

struct Edges {
  std::array<Slope, std::numeric_limits<Beams>::digits - 1> slopes{};  ///< With more, it fails to compile.
  int count = 0;
};

/// Each slope once.
constexpr Edges kEdges = [] {
  Edges edges;
  for (int row = 1; row <= kSightRadius; ++row) {
    for (int column = 0; column < row; ++column) {
      const Slope edge{(2 * column) + 1, 2 * row};
      if (std::gcd(edge.columns, edge.rows) == 1) edges.slopes[edges.count++] = edge;
    }
  }
  return edges;
}();

/// How many edges lie short of the slope, or also on it. That numbers the beams on its two sides.
constexpr int edges_before(Slope slope, bool or_on_it) {
  int count = 0;
  for (const Slope edge : std::span(kEdges.slopes).first(kEdges.count)) {
    if (or_on_it ? !(slope < edge) : edge < slope) ++count;
  }
  return count;
}

constexpr Beams beams_numbered(int first, int last) {
  return (Beams{2} << last) - (Beams{1} << first);
}

constexpr Beams kAllBeams = beams_numbered(0, kEdges.count);

struct TileBeams {
  Beams centre;  ///< Those that touch it.
  Beams all;
};

/// By row and column.
constexpr auto kTileBeams = [] {
  std::array<std::array<TileBeams, kSightRadius + 1>, kSightRadius + 1> table{};
  for (int row = 1; row <= kSightRadius; ++row) {
    for (int column = 0; column <= row; ++column) {
      table[row][column] = {
          beams_numbered(edges_before({column, row}, false), edges_before({column, row}, true)),
          beams_numbered(edges_before({(2 * column) - 1, 2 * row}, true),
                         edges_before({(2 * column) + 1, 2 * row}, false))};
    }
  }
  return table;
}();

}  // namespace

Sight::Sight(const Level& level, Point eye) : corner_(eye - Point{kSightRadius, kSightRadius}) {
  const int radius = level.sight_at(eye, kSightRadius);
  rows_[kSightRadius] = 1U << kSightRadius;
  light_quadrant<0, -1>(level, radius);
  light_quadrant<0, 1>(level, radius);
  light_quadrant<-1, 0>(level, radius);
  light_quadrant<1, 0>(level, radius);

  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    columns |= rows_[row];
    rows |= std::uint32_t{rows_[row] != 0} << row;
  }
  const Point first{std::countr_zero(columns), std::countr_zero(rows)};
  const Point last{31 - std::countl_zero(columns), 31 - std::countl_zero(rows)};
  bounds_ = Rect::of(corner_ + first).joined(Rect::of(corner_ + last));
}

// It tries every tile of a row, lit or not, since that is quicker than the branches that would spare some.
template <int AheadX, int AheadY>
void Sight::light_quadrant(const Level& level, int radius) {
  constexpr Point kAhead{AheadX, AheadY};
  const Rect box = level.bounds();
  const std::span<const Tile> tiles = level.tiles.cells();
  const int eye = level.tiles.index_of(corner_ + Point{kSightRadius, kSightRadius});
  const auto shine = [&](Beams& lit, Point offset, const TileBeams& beams) {
    // The border is rock, so whatever stands in for a tile beyond it is dark.
    const std::size_t place = eye + (offset.y * box.w) + offset.x;
    const Beams shadow = beams.all * Beams{tiles[std::min(place, tiles.size() - 1)] == Tile::rock};
    rows_[kSightRadius + offset.y] |= std::uint32_t{(lit & (shadow | beams.centre)) != 0}
                                      << (kSightRadius + offset.x);
    lit &= ~shadow;
  };

  Beams left = kAllBeams;
  Beams right = left;
  for (int row = 1; row <= radius && (left | right) != 0; ++row) {
    for (int column = 0; column <= row && is_within({row, column}, radius); ++column) {
      shine(left, (kAhead * row) - (turned(kAhead) * column), kTileBeams[row][column]);
      shine(right, (kAhead * row) + (turned(kAhead) * column), kTileBeams[row][column]);
    }
  }
}

bool in_sight(const Level& level, Point eye, Point target, int radius) {
  return is_within(target - eye, radius) && line_is_clear(level, eye, target);
}

bool line_is_clear(const Level& level, Point eye, Point target) {
  const Point offset = target - eye;
  const bool horizontal = std::abs(offset.x) >= std::abs(offset.y);
  const Point ahead = horizontal ? Point{offset.x < 0 ? -1 : 1, 0} : Point{0, offset.y < 0 ? -1 : 1};
  const Point sideways = horizontal ? Point{0, 1} : Point{1, 0};
  const Slope slope = horizontal ? Slope{offset.y, std::abs(offset.x)} : Slope{offset.x, std::abs(offset.y)};

  // Where the line runs exactly between two tiles it may graze rock, but not on both of its sides.
  bool rock_above = false;
  bool rock_below = false;
  // The tile that the line crosses in each row in turn, without dividing. Where nothing is left over, it runs
  // between that and the one before.
  Point tile = eye;
  int left_over = slope.rows;
  for (int row = 1; row < slope.rows; ++row) {
    left_over += 2 * slope.columns;
    const int shift = (left_over >= 2 * slope.rows ? 1 : 0) - (left_over < 0 ? 1 : 0);
    left_over -= 2 * slope.rows * shift;
    tile = tile + ahead + (sideways * shift);
    const bool is_rock = level.blocks_sight(tile);
    rock_above = rock_above || is_rock;
    rock_below = rock_below || (left_over == 0 ? level.blocks_sight(tile - sideways) : is_rock);
    if (rock_above && rock_below) return false;
  }
  return true;
}

}  // namespace fairdelve::game
