#pragma once

#include <sodium.h>

#include "base/error.hpp"

namespace fairdelve::base {

/// Before any call to libsodium, which signs, encrypts and makes dice: at each it is much faster than
/// OpenSSL 3.0.
inline void prepare_sodium() {
  static const bool is_ready = sodium_init() >= 0;
  expect(is_ready, "libsodium can't start");
}

}  // namespace fairdelve::base
