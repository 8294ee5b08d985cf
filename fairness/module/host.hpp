#pragma once

#include <cstddef>
#include <cstdint>

/// What the WebAssembly module imports. client/src/verifier/host.js supplies it.
extern "C" {

// Each digest, key and signature has its algorithm's size.
void host_sha256(const char* text, std::size_t size, std::uint8_t* digest);
void host_hmac_sha256(const std::uint8_t* key, std::size_t key_size, const char* text, std::size_t size,
                      std::uint8_t* tag);
void host_chacha20(const std::uint8_t* key, const std::uint8_t* nonce, std::uint32_t first_block,
                   std::uint8_t* stream, std::size_t size);
bool host_signature_holds(const std::uint8_t* key, const char* text, std::size_t size,
                          const std::uint8_t* signature);

/// Returns the number by which the next two know it.
int host_begin_hash();
void host_add_to_hash(int hash, const char* text, std::size_t size);
void host_hash_so_far(int hash, std::uint8_t* digest);

/// Each returns the size of what it wrote, which is 0 for text that isn't base64.
std::size_t host_to_base64(const char* bytes, std::size_t size, char* text);
std::size_t host_from_base64(const char* text, std::size_t size, char* bytes);

/// Leaves every frame of the module, up to the latest `host_attempt`.
[[noreturn]] void host_unwind();
/// Calls `module_work(work)`, and returns whether that came to its end.
bool host_attempt(const void* work);

/// Takes the JSON that a call of the module results in.
void host_answer(const char* json, std::size_t size);
}
