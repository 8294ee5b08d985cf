#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/protocol/message.hpp"
#include "server/game/wager.hpp"
#include "server/store/questions.hpp"

namespace fairdelve::server {

/// What a rematch repeats.
struct Lineup {
  std::string game_id;
  std::string mode;
  std::string generator;
  std::vector<std::string> player_ids;
};

/// Who is on a connection. In a cluster, this is all that a session takes along to another node.
struct Identity {
  Player player;
  std::string address;
  std::string token;
  base::Millis pass_expires_at = 0;
  base::Millis connected_at = 0;  ///< When they said `hello`. Of two connections, the later one wins.
  std::string known_key;          ///< The server key that `welcome` named. Empty before that.
  std::int64_t entry_epoch = 0;   ///< Of the node that the client is connected to.
  std::int64_t waits = 0;         ///< How often in a row it has found no node to go to.
  std::shared_ptr<const Lineup> last_match;
  net::protocol::RequestId hello;  ///< Until `welcome` has answered it.
  SharedWager wager;               ///< For the next game that it seals.
};

/// A session on its way to another node.
struct Handover {
  Identity identity;
  std::optional<Node> to;  ///< Without it, the session waits a moment and looks again.
  std::vector<std::string> unhandled;
};

}  // namespace fairdelve::server
