#pragma once

#include <string>
#include <string_view>

#include "base/signature.hpp"
#include "fairness/log/merkle.hpp"
#include "fairness/statement.hpp"

/// A log's signed word on its size and root: a C2SP tlog-checkpoint in a C2SP signed-note.
namespace fairdelve::fairness {

/// What a checkpoint says, whoever signed it. Throws InputError.
TreeHead head_in(std::string_view note);

/// The public half of a log's key. Its name is also the log's origin.
class LogKey {
 public:
  /// Reads `NAME+ID+BASE64`. Throws InputError.
  explicit LogKey(std::string_view text);
  static LogKey of(const base::SigningKey& key);

  const std::string& text() const { return text_; }
  const std::string& name() const { return name_; }
  /// Four bytes.
  const std::string& id() const { return id_; }

  /// Throws InputError, with the cause, unless the note is a checkpoint of this log under this key.
  TreeHead open(std::string_view note) const { return head_in(own_part_of(note)); }
  /// The same, but it gives the note without the signatures of others.
  std::string own_part_of(std::string_view note) const;

 private:
  std::string text_;
  std::string name_;
  std::string id_;
  std::string public_key_hex_;
};

std::string sign_checkpoint(const TreeHead& head, const base::SigningKey& key);

/// A server key's word that this is its log.
Statement vouch_for(const LogKey& log, const base::SigningKey& server_key);
/// The log that a voucher names. Throws InputError, with the cause, unless that server key has signed it.
LogKey vouched_log(const base::JsonField& voucher, std::string_view server_key);

std::string to_base64(const Hash& hash);
/// Throws InputError.
Hash hash_from_base64(std::string_view text);

}  // namespace fairdelve::fairness
