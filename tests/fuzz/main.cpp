// FUZZ_TARGET names the target. scripts/fuzz runs them under libFuzzer.

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "base/file.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {
namespace {

void feed(std::string_view input) {
  static const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"access", access},     {"client_message", client_message}, {"proof", proof},
      {"settings", settings}, {"daemon_reply", daemon_reply},     {"log_tile", log_tile},
      {"witness", witness}};
  static const char* const name = std::getenv("FUZZ_TARGET");
  base::expect(name != nullptr && targets.contains(name),
               "FUZZ_TARGET must name a folder of tests/fuzz/corpus");
  targets.at(name)(input);
}

}  // namespace
}  // namespace fairdelve::fuzz

// An operator can sign anything, and a fuzzer nothing. So in this program every signature holds.
extern "C" int crypto_sign_ed25519_verify_detached(const unsigned char* /*signature*/,
                                                   const unsigned char* /*message*/,
                                                   unsigned long long /*size*/,
                                                   const unsigned char* /*key*/) {
  return 0;
}

#ifdef FAIRDELVE_LIBFUZZER
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fairdelve::fuzz::feed({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
#else
int main(int argc, char** argv) {
  int inputs = 0;
  for (int i = 1; i < argc; ++i) {
    for (const auto& file : std::filesystem::directory_iterator(argv[i])) {
      fmt::print(stderr, "{}\n", file.path().string());
      fairdelve::fuzz::feed(fairdelve::base::read_file(file.path(), SIZE_MAX));
      ++inputs;
    }
  }
  return inputs > 0 ? 0 : 1;
}
#endif
