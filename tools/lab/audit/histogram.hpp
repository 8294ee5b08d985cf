#pragma once

#include <string>

#include "tools/lab/audit/report.hpp"

namespace fairdelve::lab {

/// An SVG element for the audit's page, whose style sheet colours it. The row must have a level.
std::string histogram_of(const Tally& row);

}  // namespace fairdelve::lab
