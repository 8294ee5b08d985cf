#include "tools/bench/usage.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>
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

int descriptors_of(int pid) {
  const std::filesystem::directory_iterator open("/proc/" + std::to_string(pid) + "/fd");
  return static_cast<int>(std::distance(open, {}));
}

double cpu_seconds_with_children(int pid) {
  const std::string folder = "/proc/" + std::to_string(pid);
  std::string stat;
  std::getline(std::ifstream(folder + "/stat"), stat);
  // After the name come eleven fields, and then its own user and system time, and its ended children's.
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  double ticks = 0;
  std::string field;
  for (int place = 0; place < 15 && fields >> field; ++place) ticks += place < 11 ? 0 : std::stod(field);

  double seconds = ticks / static_cast<double>(::sysconf(_SC_CLK_TCK));
  std::ifstream children(folder + "/task/" + std::to_string(pid) + "/children");
  for (int child = 0; children >> child;) seconds += cpu_seconds_with_children(child);
  return seconds;
}

}  // namespace fairdelve::bench
