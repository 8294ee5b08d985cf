#include <algorithm>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "net/core/addresses.hpp"
#include "net/protocol/client_messages.hpp"
#include "net/protocol/server_messages.hpp"
#include "net/url/query.hpp"
#include "net/url/url.hpp"
#include "server/session/ticket.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {
namespace {

namespace protocol = net::protocol;

constexpr std::string_view kTicketSecret = "a secret of thirty-two characters";

std::string reply_to(std::string_view text) {
  try {
    const protocol::Request request = protocol::read_request(text);
    return protocol::with_id(write_client_message(request.message), request.id);
  } catch (const base::InputError& refusal) {
    return protocol::error(protocol::ErrorCode::bad_message, refusal.what());
  }
}

std::string to_base64url(std::string_view bytes) {
  std::string text = base::to_base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text.substr(0, text.find('='));
}

std::string ticket_with(std::string_view claims) {
  const std::string head = fmt::format("{}.{}", to_base64url(R"({"alg":"HS256"})"), to_base64url(claims));
  return fmt::format("{}.{}", head,
                     to_base64url(base::text_of(base::hmac_sha256(base::bytes_of(kTicketSecret), head))));
}

}  // namespace

void client_message(std::string_view input) {
  const std::string reply = reply_to(input);
  if (base::JsonDocument(reply).root().text_at("type") != "error") {
    base::expect(reply_to(reply) == reply, "a message changes when it is read again");
    // A space keeps a move from the reader that has no tree.
    base::expect(reply_to(fmt::format("{} ", input)) == reply, "the two readers disagree");
  }
  for (const std::string& ticket : {std::string(input), ticket_with(input)}) {
    or_refused([&] {
      server::check_times(server::read_ticket(ticket, {std::string(kTicketSecret)}), 1'700'000'000'000, 0);
    });
  }
  or_refused([&] { net::parse_query(input); });
  or_refused([&] { net::parse_url(input); });
  net::visitor_at(net::plain_address(input));
  base::expect(base::is_plain_text(base::printable(input)), "printable text isn't plain");
}

}  // namespace fairdelve::fuzz
