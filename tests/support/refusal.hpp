#pragma once

#include <string>

#include "base/error.hpp"

namespace fairdelve::testing {

/// The message of the InputError that `action` throws, or "(accepted)" if it throws none.
template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const base::InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace fairdelve::testing
