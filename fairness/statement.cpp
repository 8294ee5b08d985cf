#include "fairness/statement.hpp"

#include <fmt/core.h>

#include "base/canonical_json.hpp"
#include "base/catching.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"

namespace fairdelve::fairness {
namespace {

std::string signed_bytes(const std::string& body) {
  return "fairdelve/v1\n" + body;
}

}  // namespace

std::string Statement::hash() const {
  return base::sha256_hex(signed_bytes(body));
}

bool Statement::is_signed_by(std::string_view public_key_hex) const {
  return base::signature_holds(public_key_hex, signed_bytes(body), signature);
}

void write_json(base::JsonWriter& json, const Statement& statement) {
  json.open_object().member("body", base::RawJson{statement.body});
  json.member("signature", statement.signature).close_object();
}

Statement sign(CanonicalBody body, const base::SigningKey& key) {
  std::string signature = key.sign_hex(signed_bytes(body.text));
  return {std::move(body.text), std::move(signature)};
}

Statement sign(const base::Json& body, const base::SigningKey& key) {
  return sign(CanonicalBody{base::canonical_json(body)}, key);
}

Statement read_statement(const base::JsonField& json) {
  const base::JsonField body = json["body"];
  if (!body.is_object()) body.reject("an object");
  Statement statement{.signature = json["signature"].text()};
  if (const auto error =
          base::failure_of<base::InputError>([&] { statement.body = base::canonical_json(body.value()); })) {
    throw base::InputError(fmt::format("{} can't have been signed: {}", body.path(), error->what()));
  }
  return statement;
}

void write_json(base::JsonWriter& json, const Proof& proof) {
  write_opening(json.open_object().member("format", kProofFormat).member("version", kProofVersion), proof);
  json.member("result", proof.result).close_object();
}

void write_opening(base::JsonWriter& json, const Proof& proof) {
  json.member("offer", proof.offer).member_if_any("roster", proof.roster);
  json.member_if_any("gameProof", proof.game_proof);
}

std::string Statement::json() const {
  return base::json_text(*this);
}

std::string Proof::json() const {
  return base::json_text(*this);
}

Proof read_proof(const base::JsonField& json) {
  if (json.text_at("format") != kProofFormat) {
    throw base::InputError(fmt::format(R"(it is not a proof: its "format" isn't "{}")", kProofFormat));
  }
  if (const std::int64_t version = json["version"].integer(); version != kProofVersion) {
    throw base::InputError(
        fmt::format("it is a version {} proof, and this program knows version {}", version, kProofVersion));
  }
  Proof proof;
  proof.offer = read_statement(json["offer"]);
  if (const auto roster = json.find("roster")) proof.roster = read_statement(*roster);
  if (!proof.roster || json.find("gameProof")) proof.game_proof = read_statement(json["gameProof"]);
  proof.result = read_statement(json["result"]);
  return proof;
}

}  // namespace fairdelve::fairness
