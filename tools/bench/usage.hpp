#pragma once

namespace fairdelve::bench {

/// What a process has used so far.
struct Usage {
  double cpu_seconds = 0;  ///< Of all its threads, in the kernel too.
  double resident_bytes = 0;
};

Usage usage_of(int pid);
int descriptors_of(int pid);
/// With its children, the ended ones too. It counts in hundredths of a second.
double cpu_seconds_with_children(int pid);

}  // namespace fairdelve::bench
