#include "server/game/pace.hpp"

#include "game/view/view.hpp"
#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {

std::optional<std::string> error_for_step(const game::Engine& engine, int seat, const Command& step) {
  using net::protocol::ErrorCode;
  if (step.if_clear) {
    thread_local game::SeatView view;
    game::look(engine, seat, view);
    if (!is_clear(view)) return net::protocol::error(ErrorCode::not_clear, "A monster is in sight.");
  }
  if (engine.allows(seat, step.move)) return std::nullopt;
  return net::protocol::error(ErrorCode::blocked, "That way is blocked.");
}

}  // namespace fairdelve::server
