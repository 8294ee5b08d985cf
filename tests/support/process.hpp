#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/resource.h>
#include <sys/types.h>

namespace fairdelve::testing {

using Environment = std::map<std::string, std::string>;

struct ResourceLimit {
  decltype(RLIMIT_NOFILE) resource = RLIMIT_NOFILE;
  rlim_t value = RLIM_INFINITY;
  /// A soft limit alone can be lifted again, by the child or by `ChildProcess::set_limit`.
  bool soft_only = false;
};

struct Command {
  std::filesystem::path program;  ///< `PATH` is not searched.
  std::vector<std::string> arguments;
  /// All that the child sees, besides what `scripts/sanitize` sets: the sanitizers' options and `IO_THREADS`.
  Environment environment;
  std::string input;             ///< Its standard input, which then ends.
  std::filesystem::path folder;  ///< Where it runs; empty for the test's own.
  std::vector<ResourceLimit> limits;
};

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// A running program whose output is collected. It dies with the thread that started it. A wait that passes
/// kPatience throws, with the output so far, and a sanitizer's report fails the test.
class ChildProcess {
 public:
  explicit ChildProcess(const Command& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills it, if it still runs.
  ~ChildProcess();

  pid_t pid() const { return pid_; }
  std::string out() const;
  std::string err() const;

  /// The first whole line of either stream that holds `text`. Throws if the program ends without one.
  std::string wait_for_line(std::string_view text) const;

  void signal(int number);
  /// Returns when every thread stands still. After a bare SIGSTOP, they run on until one has taken it.
  void pause();
  void resume();
  void set_limit(const ResourceLimit& limit) const;
  bool is_running();
  Finished wait();

 private:
  class Output;

  std::unique_ptr<Output> output_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

/// Runs a program to its end.
Finished run(const Command& command);
/// The same, for one that must succeed. Gives what it printed, trimmed.
std::string output_of(const Command& command);

}  // namespace fairdelve::testing
