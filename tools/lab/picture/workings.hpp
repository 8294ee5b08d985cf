#pragma once

#include "tools/lab/picture/mark.hpp"

/// The layers that explain a level to its designer.
namespace fairdelve::lab {

/// What each step of the generator laid or, without a trace, the rooms in their order.
Marks draw_steps(const Scene& scene);
Marks draw_refusals(const Scene& scene);
Marks draw_distances(const Scene& scene);
Marks draw_route(const Scene& scene);

}  // namespace fairdelve::lab
