#include "tools/bench/child.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include "tools/bench/usage.hpp"

namespace fairdelve::bench {
namespace {

constexpr int kLookEveryMs = 2;

}  // namespace

Child::Child(std::vector<std::string> words) : name_(words.front()) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("there is no descriptor left for a pipe");
  }
  pipe_ = base::Descriptor(ends[0]);
  const base::Descriptor childs_end(ends[1]);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childs_end.number(), STDOUT_FILENO);
  const int refusal = posix_spawnp(&pid_, name_.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (refusal != 0) throw std::runtime_error(name_ + " can't be started");
}

Child::~Child() {
  if (pid_ == 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::string Child::finish() {
  while (read_more()) {
  }
  int status = -1;
  ::waitpid(std::exchange(pid_, 0), &status, 0);
  if (status != 0) throw std::runtime_error(name_ + " failed");
  return output_;
}

void Child::read_until(std::string_view text) {
  while (output_.find(text) == std::string::npos) {
    if (!read_more()) throw std::runtime_error(name_ + " ended too soon");
  }
}

// The kernel's own peak for a child starts at its parent's size, so it is sampled.
bool Child::read_more() {
  pollfd readable{.fd = pipe_.number(), .events = POLLIN};
  for (int ready = 0; ready <= 0;) {
    ready = ::poll(&readable, 1, kLookEveryMs);
    read_at_ = std::chrono::steady_clock::now();
    most_resident_bytes_ = std::max(most_resident_bytes_, usage_of(pid_).resident_bytes);
  }
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(pipe_.number(), bytes.data(), bytes.size());
  if (count > 0) output_.append(bytes.data(), count);
  return count > 0;
}

}  // namespace fairdelve::bench
