#pragma once

#include <string>
#include <vector>

#include "config/environment.hpp"
#include "config/values.hpp"

namespace fairdelve::config {

/// Settles every setting: the environment beats the rules file, which beats the chain's tuning, which beats
/// the preset. Throws InputError for a value that can't be used, even one that is beaten.
Values resolve(const Environment& environment, std::vector<std::string>& warnings);

}  // namespace fairdelve::config
