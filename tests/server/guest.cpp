#include "tests/server/guest.hpp"

#include "fairness/deadline.hpp"

namespace fairdelve::server {

std::vector<std::string> winning_lines(const GameState& state) {
  const game::Rules& rules = *state.rules();
  std::vector<std::string> lines;
  for (int depth = 1; depth <= rules.max_depth; ++depth) {
    lines.push_back(game::winning_line(fairness::deal_level(rules, state.master_seed(), depth).deal, rules));
  }
  return lines;
}

base::Millis Guest::block_time() {
  const std::unique_ptr<GameState> state = rig_.stored(game_id());
  return state->started_at() + fairness::simulated_block_delay(*state->rules(), state->master_seed()).value();
}

void Guest::connect() {
  drop();
  connection_ = rig_.connect([this](const std::string& text) { receive(text); }, address_);
}

void Guest::drop() {
  if (connection_) connection_->close(net::kCloseAbnormal, "");
}

void Guest::send(const protocol::ClientMessage& message, const RequestId& id) {
  ASSERT_TRUE(connection_->is_open());
  connection_->handler->on_text(note_sent(rig_.true_time(), message, id));
}

Heard Guest::hear() {
  rig_.settle();
  return heard();
}

Heard Guest::say(const protocol::ClientMessage& message, const RequestId& id) {
  send(message, id);
  return hear();
}

Heard Guest::say_text(std::string_view text) {
  connection_->handler->on_text(text);
  return hear();
}

Heard Guest::come_back() {
  connect();
  return say(hello());
}

Heard Guest::play(std::string_view letters) {
  for (const char letter : letters) {
    rig_.pass(rig_.rules().move_cooldown_ms);
    send(move_on(turn(), game::move_lettered(letter).value()));
    rig_.settle();
  }
  return heard();
}

void Guest::take_offer() {
  if (!has_heard("welcome")) say(hello());
  ASSERT_THAT(say(protocol::OfferRequest{}), ElementsAre("fairness_offer"));
}

void Guest::start_game() {
  take_offer();
  ASSERT_THAT(say(acceptance()), ElementsAre("game_start", "game_update 0"));
}

void Guest::receive(const std::string& text) {
  const std::string& message = heard_.emplace_back(note_received(rig_.true_time(), text));
  if (message.starts_with("game_start")) {
    EXPECT_TRUE(rig_.tables().find_game(game_id()));
  } else if (message.starts_with("game_update")) {
    // A spectator's copy may come after later turns were stored.
    if (!last("game_start").find("spectating")) {
      EXPECT_EQ(stored_turns(), turn());
    }
  } else if (message.starts_with("roster")) {
    EXPECT_TRUE(rig_.tables().find_game(offered_id()));
  } else if (message.starts_with("game_over")) {
    EXPECT_TRUE(rig_.tables().find_game(result()["gameId"].text()).value().finished);
  }
}

int Guest::stored_turns() {
  for (const StoredGame& game : rig_.tables().live_games()) {
    if (game.started.game_id != game_id()) continue;
    return game.moves.empty() ? 0
                              : static_cast<int>(std::ranges::max(game.moves, {}, &std::string::size).size());
  }
  return -1;
}

}  // namespace fairdelve::server
