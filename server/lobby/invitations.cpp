#include "server/lobby/invitations.hpp"

#include <algorithm>

#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {
namespace {

void send_invitation(const Invitation& invitation, const std::string& player_id) {
  invitation.send(player_id, net::protocol::match_invite(invitation.game_id, invitation.from.id,
                                                         invitation.from.shown_name()));
}

}  // namespace

void Invitations::add(Invitation invitation, const std::function<bool(const std::string&)>& has_come) {
  const std::string sender_id = invitation.from.id;
  std::erase(invitation.to, sender_id);
  const bool is_new = !by_sender_.contains(sender_id);
  for (const std::string& guest : invitation.to) {
    if (is_new) senders_by_guest_.emplace(guest, sender_id);
    if (!has_come(guest)) send_invitation(invitation, guest);
  }
  by_sender_.insert_or_assign(sender_id, std::move(invitation));
}

void Invitations::withdraw(const std::string& sender_id) {
  const auto node = by_sender_.extract(sender_id);
  if (node.empty()) return;
  const Invitation& invitation = node.mapped();
  for (const std::string& guest : invitation.to) {
    const auto [first, end] = senders_by_guest_.equal_range(guest);
    senders_by_guest_.erase(
        std::find_if(first, end, [&](const auto& entry) { return entry.second == sender_id; }));
    invitation.send(guest, net::protocol::match_invite_withdrawn(invitation.game_id, sender_id));
  }
}

void Invitations::repeat_to(const std::string& player_id) const {
  for (auto [entry, end] = senders_by_guest_.equal_range(player_id); entry != end; ++entry) {
    send_invitation(by_sender_.at(entry->second), player_id);
  }
}

}  // namespace fairdelve::server
