#pragma once

#include "tools/lab/picture/mark.hpp"

/// The layers of a level's tiles.
namespace fairdelve::lab {

Marks draw_ground(const Scene& scene);
Marks draw_heights(const Scene& scene);
Marks draw_bushes(const Scene& scene);
Marks draw_stairs(const Scene& scene);
Marks draw_furniture(const Scene& scene);

}  // namespace fairdelve::lab
