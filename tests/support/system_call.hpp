#pragma once

#include <cerrno>
#include <system_error>

namespace fairdelve::testing {

/// Passes a system call's result on, or throws its error.
template <class Result>
Result checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

}  // namespace fairdelve::testing
