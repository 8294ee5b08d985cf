#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace fairdelve::lab {

/// Throws if standard output does not take it all.
void print(const std::string& text);

/// Prints `text_of(0)` to `text_of(count - 1)` in order, and works them out on all cores.
void print_in_order(std::size_t count, const std::function<std::string(std::size_t)>& text_of);

}  // namespace fairdelve::lab
