#include "tests/support/process.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/system_call.hpp"

namespace fairdelve::testing {
namespace {

constexpr int kCouldNotStart = 127;
constexpr int kSignalled = 128;

/// Collects what is written to a pipe. A file would count against the child's RLIMIT_FSIZE.
class Capture {
 public:
  /// Returns the end to write to.
  base::Descriptor open() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "pipe2");
    reader_ = std::jthread([this, source = base::Descriptor(ends[0])] { read_all(source.number()); });
    return base::Descriptor(ends[1]);
  }

  std::string text() const {
    const std::scoped_lock lock(mutex_);
    return text_;
  }

  bool has_ended() const { return ended_; }

  std::optional<std::string> line_with(std::string_view wanted) const {
    const std::scoped_lock lock(mutex_);
    const std::size_t found = text_.find(wanted);
    const std::size_t end = text_.find('\n', found);
    if (end == std::string::npos) return std::nullopt;
    const std::size_t start = text_.rfind('\n', found) + 1;
    return text_.substr(start, end - start);
  }

 private:
  void read_all(int source) {
    std::array<char, 65536> chunk{};
    for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(::read(source, chunk.data(), chunk.size()))) > 0;) {
      const std::scoped_lock lock(mutex_);
      text_.append(chunk.data(), count);
    }
    ended_ = true;
  }

  mutable std::mutex mutex_;
  std::string text_;
  std::atomic<bool> ended_ = false;
  std::jthread reader_;
};

base::Descriptor file_holding(std::string_view bytes) {
  base::Descriptor file(checked(::memfd_create("input", MFD_CLOEXEC), "memfd_create"));
  checked(::pwrite(file.number(), bytes.data(), bytes.size(), 0), "pwrite");
  return file;
}

std::vector<std::string> assignments(Environment environment) {
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "IO_THREADS"}) {
    if (const char* value = std::getenv(name)) environment.try_emplace(name, value);
  }
  std::vector<std::string> lines;
  for (const auto& [name, value] : environment) lines.push_back(fmt::format("{}={}", name, value));
  return lines;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

int apply_limit(pid_t pid, const ResourceLimit& limit) {
  rlimit values{};
  if (::prlimit(pid, limit.resource, nullptr, &values) < 0) return -1;
  values.rlim_cur = limit.value;
  if (!limit.soft_only) values.rlim_max = limit.value;
  return ::prlimit(pid, limit.resource, &values, nullptr);
}

/// Runs between `fork` and `execve`, where nothing may allocate or lock.
bool prepare_child(const Command& command, const std::array<base::Descriptor, 3>& streams) {
  for (int number = 0; number < 3; ++number) {
    if (::dup2(streams[number].number(), number) < 0) return false;
  }
  for (const ResourceLimit& limit : command.limits) {
    if (apply_limit(0, limit) < 0) return false;
  }
  // A test that crashes leaves no server behind.
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) < 0) return false;
  return command.folder.empty() || ::chdir(command.folder.c_str()) == 0;
}

}  // namespace

class ChildProcess::Output {
 public:
  bool has_ended() const { return out.has_ended() && err.has_ended(); }

  [[noreturn]] void fail(std::string_view what) const {
    throw std::runtime_error(fmt::format("{}\nstdout:\n{}\nstderr:\n{}", what, out.text(), err.text()));
  }

  Capture out;
  Capture err;
};

ChildProcess::ChildProcess(const Command& command) : output_(std::make_unique<Output>()) {
  const std::filesystem::path path = std::filesystem::absolute(command.program);
  checked(::access(path.c_str(), X_OK), path.c_str());
  std::vector<std::string> words = command.arguments;
  words.insert(words.begin(), path);
  std::vector<std::string> variables = assignments(command.environment);
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(variables);
  const std::array streams{file_holding(command.input), output_->out.open(), output_->err.open()};

  pid_ = checked(::fork(), "fork");
  if (pid_ != 0) return;
  if (prepare_child(command, streams)) ::execve(path.c_str(), argv.data(), envp.data());
  ::_exit(kCouldNotStart);
}

ChildProcess::~ChildProcess() {
  if (!status_) {
    ::kill(pid_, SIGKILL);
    TEMP_FAILURE_RETRY(::waitpid(pid_, nullptr, 0));
  }
  EXPECT_TRUE(eventually([this] { return output_->has_ended(); }));
  if (output_->err.line_with("Sanitizer: ") || output_->err.line_with(": runtime error: ")) {
    ADD_FAILURE() << "A sanitizer found a fault in a child process:\n" << err();
  }
}

std::string ChildProcess::out() const {
  return output_->out.text();
}

std::string ChildProcess::err() const {
  return output_->err.text();
}

std::string ChildProcess::wait_for_line(std::string_view text) const {
  std::optional<std::string> line;
  std::ignore = eventually([&] {
    const bool ended = output_->has_ended();
    line = output_->out.line_with(text);
    if (!line) line = output_->err.line_with(text);
    return line || ended;
  });
  if (!line) output_->fail(fmt::format("the program printed no line with \"{}\"", text));
  return *line;
}

void ChildProcess::signal(int number) {
  if (is_running()) checked(::kill(pid_, number), "kill");
}

void ChildProcess::pause() {
  signal(SIGSTOP);
  const bool has_stopped = eventually([this] {
    siginfo_t change{};
    return !is_running() || (::waitid(P_PID, pid_, &change, WSTOPPED | WNOHANG) == 0 && change.si_pid != 0);
  });
  if (!has_stopped || status_) output_->fail("the program did not pause");
}

void ChildProcess::resume() {
  signal(SIGCONT);
}

void ChildProcess::set_limit(const ResourceLimit& limit) const {
  checked(apply_limit(pid_, limit), "prlimit");
}

bool ChildProcess::is_running() {
  int status = 0;
  if (!status_ && checked(::waitpid(pid_, &status, WNOHANG), "waitpid") == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
  }
  return !status_;
}

Finished ChildProcess::wait() {
  const bool ended = eventually([this] { return !is_running() && output_->has_ended(); });
  if (!ended || !status_) output_->fail("the program did not end");
  return {.status = *status_, .out = out(), .err = err()};
}

Finished run(const Command& command) {
  return ChildProcess(command).wait();
}

std::string output_of(const Command& command) {
  const Finished finished = run(command);
  if (finished.status != 0) throw std::runtime_error(finished.out + finished.err);
  return std::string(base::trim(finished.out));
}

}  // namespace fairdelve::testing
