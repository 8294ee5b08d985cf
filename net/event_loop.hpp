#pragma once

#include <functional>
#include <memory>

#include "net/executor.hpp"

namespace boost::asio {
class io_context;
}

namespace fairdelve::net {

/// An executor with a thread of its own, which also serves sockets. It runs from construction to `stop`.
/// All loops of a process read the same clock.
class EventLoop final : public Executor {
 public:
  EventLoop();
  ~EventLoop() override;

  void post(Task task) override;
  void dispatch(Task task) override;
  base::Millis now() const override;
  std::unique_ptr<Timer> at(base::Millis time, Task task) override;

  /// Ends the thread after the task in hand and waits for it. Later tasks are kept but never run.
  void stop();
  /// After `stop`, destroys every waiting task, timer and connection while the loop itself still exists.
  /// Loops whose tasks own each other's connections must all be cleared before any is destroyed.
  void clear();

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fairdelve::net
