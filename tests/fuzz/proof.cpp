#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "fairness/verifier.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {
namespace {

/// Mends the links between the statements, as an operator who had changed one would.
void relink(base::Json& proof) {
  const std::array<std::string, 4> kinds{"offer", "roster", "gameProof", "result"};
  for (const std::string& kind : kinds) {
    const auto statement = base::JsonField(proof, "").find(kind);
    if (!statement) continue;
    const std::string hash = fairness::read_statement(*statement).hash();
    for (const std::string& later : kinds) {
      const auto other = base::JsonField(proof, "").find(later);
      if (other && (*other)["body"].find(kind + "Hash")) proof[later]["body"][kind + "Hash"] = hash;
    }
  }
}

}  // namespace

void proof(std::string_view input) {
  or_refused([&] {
    base::Json json = base::JsonDocument(base::decode_text(std::string(input))).root().value();
    or_refused([&] { relink(json); });
    const fairness::Report report = fairness::verify({json, ""}, std::nullopt);
    report_text(report, fairness::Maps::shown);
    base::expect(base::Json::accept(report_json(report)), "a report isn't JSON");
  });
}

}  // namespace fairdelve::fuzz
