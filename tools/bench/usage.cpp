#include "tools/bench/usage.hpp"

#include <ctime>
#include <fstream>
#include <string>

#include <unistd.h>

#include "base/error.hpp"

namespace fairdelve::bench {

Usage usage_of(int pid) {
  clockid_t clock{};
  timespec used{};
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream memory("/proc/" + std::to_string(pid) + "/statm");
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &used) != 0 ||
      !(memory >> all_pages >> resident_pages)) {
    throw base::InputError("can't measure process " + std::to_string(pid));
  }
  return {static_cast<double>(used.tv_sec) + (static_cast<double>(used.tv_nsec) / 1e9),
          resident_pages * static_cast<double>(::sysconf(_SC_PAGESIZE))};
}

}  // namespace fairdelve::bench
