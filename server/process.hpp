#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

/// What concerns the server's process as a whole.
namespace fairdelve::server {

enum class Signal : std::uint8_t { reload, drain, stop };

/// So that what it writes is for its owner alone.
void keep_files_private();
/// Sets signals and limits. Before any thread starts, since threads inherit them.
void prepare_to_serve();
/// Returns once SIGHUP, SIGTERM or SIGINT has come, also if that was earlier.
std::optional<Signal> wait_for_signal(std::chrono::milliseconds patience);
/// Lets the other threads go before the caller's.
void yield_to_other_threads();

}  // namespace fairdelve::server
