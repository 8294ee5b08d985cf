#include "base/version.hpp"

namespace fairdelve::base {

std::string version_line(std::string_view program) {
  return std::string(program) + " " FAIRDELVE_VERSION;
}

}  // namespace fairdelve::base
