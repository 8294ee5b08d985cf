#include "fairness/log/checkpoint.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace fairdelve::fairness {
namespace {

constexpr char kEd25519 = '\x01';
constexpr std::size_t kKeyIdBytes = 4;
constexpr std::size_t kMostCheckpointBytes = 1024;
constexpr std::size_t kOriginKeyChars = 16;
constexpr std::string_view kSignatureMark = "\xe2\x80\x94 ";  // An em dash.
constexpr std::string_view kVoucherKind = "logKey";

std::string key_id_of(std::string_view name, std::string_view typed_key) {
  return std::string(
      base::text_of(base::sha256(fmt::format("{}\n{}", name, typed_key))).substr(0, kKeyIdBytes));
}

template <std::size_t Size>
std::string raw_bytes(std::string_view hex) {
  return std::string(base::text_of(base::from_hex<Size>(hex).value_or(std::array<std::uint8_t, Size>{})));
}

}  // namespace

LogKey::LogKey(std::string_view text) : text_(text), name_(base::take_until(text, '+')) {
  const std::string_view id_hex = base::take_until(text, '+');
  const std::string typed_key = base::from_base64(text).value_or("");
  id_ = key_id_of(name_, typed_key);
  if (name_.empty() || !base::is_plain_text(name_) || name_.find(' ') != std::string::npos ||
      typed_key.size() != 1 + sizeof(base::Bytes32) || typed_key.front() != kEd25519 ||
      id_hex != base::to_hex(base::bytes_of(id_))) {
    throw base::InputError("the log's key isn't an Ed25519 key in the form NAME+ID+BASE64");
  }
  public_key_hex_ = base::to_hex(base::bytes_of(typed_key).subspan(1));
}

// A server doesn't know its own address, and may move, so the log is named after its key.
LogKey LogKey::of(const base::SigningKey& key) {
  const std::string name = "fairdelve/log/" + key.public_key_hex().substr(0, kOriginKeyChars);
  const std::string typed_key = kEd25519 + raw_bytes<32>(key.public_key_hex());
  return LogKey(fmt::format("{}+{}+{}", name, base::to_hex(base::bytes_of(key_id_of(name, typed_key))),
                            base::to_base64(typed_key)));
}

std::string LogKey::own_part_of(std::string_view note) const {
  const std::size_t blank_line = note.rfind("\n\n");
  if (blank_line == std::string_view::npos) throw base::InputError("there is no signed checkpoint");
  const std::string_view text = note.substr(0, blank_line + 1);
  if (!text.starts_with(name_ + '\n')) throw base::InputError("the checkpoint is of another log");
  std::string words(text);
  std::erase(words, '\n');
  if (text.size() > kMostCheckpointBytes || !base::is_plain_text(words)) {
    throw base::InputError("the checkpoint isn't a few lines of text");
  }

  // Witnesses may have added signatures of their own.
  for (std::string_view lines = note.substr(blank_line + 2); !lines.empty();) {
    std::string_view line = base::take_until(lines, '\n');
    if (!base::take_prefix(line, fmt::format("{}{} ", kSignatureMark, name_))) continue;
    const std::string signature = base::from_base64(line).value_or("");
    if (!signature.starts_with(id_)) continue;
    if (!base::signature_holds(public_key_hex_, text,
                               base::to_hex(base::bytes_of(signature).subspan(kKeyIdBytes)))) {
      break;
    }
    return fmt::format("{}\n{}{} {}\n", text, kSignatureMark, name_, line);
  }
  throw base::InputError("the checkpoint isn't signed by the log's key, or was changed");
}

std::string sign_checkpoint(const TreeHead& head, const base::SigningKey& key) {
  const LogKey log = LogKey::of(key);
  const std::string text = fmt::format("{}\n{}\n{}\n", log.name(), head.size, to_base64(head.root));
  return fmt::format("{}\n{}{} {}\n", text, kSignatureMark, log.name(),
                     base::to_base64(log.id() + raw_bytes<64>(key.sign_hex(text))));
}

TreeHead head_in(std::string_view note) {
  base::take_until(note, '\n');
  const std::string_view digits = base::take_until(note, '\n');
  const std::optional<std::int64_t> size = base::parse_integer(digits, 0, base::kMaxSafeInteger);
  if (!size || std::to_string(*size) != digits) throw base::InputError("the checkpoint has no size");
  return {*size, hash_from_base64(base::take_until(note, '\n'))};
}

Statement vouch_for(const LogKey& log, const base::SigningKey& server_key) {
  return sign({{"kind", kVoucherKind}, {"serverKey", server_key.public_key_hex()}, {"logKey", log.text()}},
              server_key);
}

LogKey vouched_log(const base::JsonField& voucher, std::string_view server_key) {
  if (voucher["body"].text_at("kind") != kVoucherKind || !read_statement(voucher).is_signed_by(server_key)) {
    throw base::InputError("the server's key doesn't vouch for the log's");
  }
  return LogKey(voucher["body"]["logKey"].text());
}

std::string to_base64(const Hash& hash) {
  return base::to_base64(base::text_of(hash));
}

Hash hash_from_base64(std::string_view text) {
  Hash hash{};
  const std::string bytes = base::from_base64(text).value_or("");
  if (bytes.size() != hash.size()) throw base::InputError(base::quote(text) + " is no hash in base64");
  std::ranges::copy(base::bytes_of(bytes), hash.begin());
  return hash;
}

}  // namespace fairdelve::fairness
