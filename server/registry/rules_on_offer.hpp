#pragma once

#include <atomic>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/rules/rules.hpp"
#include "net/protocol/server_messages.hpp"
#include "server/keys/key_ring.hpp"

namespace fairdelve::server {

/// The kinds of game that this server starts. Any thread may read it, and what it has given stays valid.
class RulesOnOffer {
 public:
  /// `solo` has one for each generator, and its first is the default.
  RulesOnOffer(std::vector<game::SharedRules> solo, std::vector<game::SharedRules> matches,
               const KeyRing& keys)
      : keys_(keys) {
    replace(std::move(solo), std::move(matches));
  }

  /// From one thread at a time. Returns whether anything has changed.
  bool replace(std::vector<game::SharedRules> solo, std::vector<game::SharedRules> matches);

  const game::Rules& usual() const { return *latest().solo.front(); }
  const std::vector<game::SharedRules>& all_solo() const { return latest().solo; }
  const std::vector<game::SharedRules>& all_matches() const { return latest().matches; }
  // Each is null for what isn't on offer. Without a generator, it takes the first that fits.
  game::SharedRules solo(const std::optional<std::string>& generator) const {
    return find(latest().solo, "", generator);
  }
  game::SharedRules match(std::string_view mode, const std::optional<std::string>& generator) const {
    return find(latest().matches, mode, generator);
  }
  /// False once these very rules have been replaced.
  bool still_holds(const game::Rules& rules) const;

  /// All of them, in canonical JSON.
  const std::map<std::string, std::string>& by_id() const { return latest().by_id; }
  /// What `welcome` and `/api/info` say.
  const net::protocol::ServerInfo& info() const { return latest().info; }

 private:
  struct Edition {
    std::vector<game::SharedRules> solo;
    std::vector<game::SharedRules> matches;
    std::map<std::string, std::string> by_id;
    net::protocol::ServerInfo info;
  };

  static game::SharedRules find(const std::vector<game::SharedRules>& all, std::string_view mode,
                                const std::optional<std::string>& generator);
  const Edition& latest() const { return *latest_; }

  const KeyRing& keys_;
  std::list<Edition> editions_;
  std::atomic<const Edition*> latest_ = nullptr;
};

}  // namespace fairdelve::server
