#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "base/signature.hpp"

namespace fairdelve::fairness {

/// Something that a server has put its name to. The body is kept as the canonical text that was signed.
struct Statement {
  std::string body;
  std::string signature;

  friend bool operator==(const Statement&, const Statement&) = default;

  /// What the next statement of the game links to.
  std::string hash() const;
  bool is_signed_by(std::string_view public_key_hex) const;
  /// `{body, signature}`
  std::string json() const;
};

void write_json(base::JsonWriter& json, const Statement& statement);

/// JSON that is in canonical form already.
struct CanonicalBody {
  std::string text;
};

Statement sign(CanonicalBody body, const base::SigningKey& key);
Statement sign(const base::Json& body, const base::SigningKey& key);

/// Throws InputError for a wrong shape, and for a body that has no canonical form.
Statement read_statement(const base::JsonField& json);

inline constexpr std::string_view kProofFormat = "fairdelve-proof";
inline constexpr int kProofVersion = 1;
inline constexpr std::size_t kMaxProofBytes = std::size_t{16} << 20;

/// A finished game, as the server publishes it.
struct Proof {
  Statement offer;
  std::optional<Statement> game_proof;  ///< Nothing if the game was cancelled.
  Statement result;
  std::optional<Statement> roster;  ///< Nothing unless the seeds were sealed.

  friend bool operator==(const Proof&, const Proof&) = default;

  /// False for the statements of a game that goes on.
  bool has_result() const { return !result.body.empty(); }
  std::string json() const;
};

void write_json(base::JsonWriter& json, const Proof& proof);
/// Adds the statements before the result to the open object.
void write_opening(base::JsonWriter& json, const Proof& proof);

/// Also throws InputError for another format, and for a version that this program doesn't know.
Proof read_proof(const base::JsonField& json);

}  // namespace fairdelve::fairness
