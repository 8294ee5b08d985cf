#pragma once

#include <string>

#include "config/values.hpp"

namespace fairdelve::config {

/// Offers the values of a JSON object that is keyed by the options' names. Throws InputError, naming the file
/// and the key.
void offer_rules_file(const std::string& path, Values& values);

}  // namespace fairdelve::config
