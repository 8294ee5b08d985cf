#pragma once

#include <stdexcept>

namespace fairdelve::base {

/// Input from outside that can't be used. The message names the cause and is fit to show to a person.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// States what only a bug can make false. Unlike `assert`, it also holds in release builds.
inline void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

}  // namespace fairdelve::base
