#pragma once

#include <cstdint>
#include <string>

namespace offsetlab::gateway {

/// By their numbers in a batch's attributes.
enum class Codec : std::uint8_t { None, Gzip, Snappy, Lz4, Zstd };

/// Throws MalformedBytes; or an Objection, as soon as there are more than `most` bytes.
std::string decompress(Codec codec, std::string_view bytes, std::int64_t most);

} // namespace offsetlab::gateway
