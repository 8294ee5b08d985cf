#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {

/// A new, self-signed certificate with its key.
class Certificate {
 public:
  explicit Certificate(const std::string& names = "IP:127.0.0.1,DNS:localhost") {
    const Finished made =
        run({.program = installed("openssl"),
             .arguments = {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                           "-days", "2", "-subj", "/CN=test", "-addext", "subjectAltName=" + names, "-out",
                           file(), "-keyout", key_file()}});
    if (made.status != 0) throw std::runtime_error(made.err);
  }

  std::string file() const { return folder_ / "certificate.pem"; }
  std::string key_file() const { return folder_ / "key.pem"; }

 private:
  TempFolder folder_;
};

}  // namespace fairdelve::testing
