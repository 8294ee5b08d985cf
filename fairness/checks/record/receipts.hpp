#pragma once

#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

/// Holds the result to each receipt of this game in the record, and returns their number. It relies on no
/// other entry, so what it finds convinces anyone.
std::size_t check_receipts(const Evidence& evidence, std::span<const RecordEntry> record,
                           std::vector<std::string>& doubts);

}  // namespace fairdelve::fairness
