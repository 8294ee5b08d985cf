#pragma once

#include <array>
#include <cerrno>
#include <cstddef>
#include <functional>
#include <future>

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "tests/support/system_call.hpp"

namespace fairdelve::testing {

/// Runs it on a thread that is refused io_uring, as under Docker. So is whatever that thread starts.
inline void without_io_uring(const std::function<void()>& work) {
  std::async(std::launch::async, [&work] {
    std::array steps{sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                     sock_filter{BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_io_uring_setup},
                     sock_filter{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM},
                     sock_filter{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}};
    const sock_fprog filter{steps.size(), steps.data()};
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
    checked(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "prctl");
    work();
  }).get();
}

}  // namespace fairdelve::testing
