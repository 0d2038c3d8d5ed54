#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

// Numbers as Kafka writes them: with the most significant byte first, or seven bits at a time.
namespace offsetlab {

struct MalformedBytes : std::runtime_error {
    MalformedBytes()
        : std::runtime_error("malformed bytes")
    {
    }
};

inline void requireWellFormed(bool condition)
{
    if (!condition) {
        throw MalformedBytes();
    }
}

/// Throws MalformedBytes in place of reading past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes)
        : m_rest(bytes)
    {
    }

    std::string_view rest() const { return m_rest; }

    std::string_view take(std::int64_t count)
    {
        requireWellFormed(count >= 0 && count <= std::ssize(m_rest));
        const std::string_view taken = m_rest.substr(0, static_cast<std::size_t>(count));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    template <std::integral Integer>
    Integer fixed()
    {
        std::uint64_t value = 0;
        for (const char byte : take(sizeof(Integer))) {
            value = (value << 8U) | static_cast<unsigned char>(byte);
        }
        return static_cast<Integer>(value);
    }

    std::uint64_t unsignedVarint()
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = fixed<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw MalformedBytes();
    }

    std::int64_t varint()
    {
        const std::uint64_t zigzag = unsignedVarint();
        return static_cast<std::int64_t>((zigzag >> 1U) ^ (0 - (zigzag & 1U)));
    }

private:
    std::string_view m_rest;
};

class ByteWriter {
public:
    const std::string& written() const { return m_bytes; }
    std::string release() { return std::move(m_bytes); }

    void raw(std::string_view bytes) { m_bytes += bytes; }

    template <std::integral Integer>
    void fixed(Integer value)
    {
        for (std::size_t byte = sizeof(Integer); byte-- > 0;) {
            m_bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * byte));
        }
    }

    void unsignedVarint(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7U) {
            m_bytes += static_cast<char>(value | 0x80U);
        }
        m_bytes += static_cast<char>(value);
    }

    void varint(std::int64_t value)
    {
        unsignedVarint((static_cast<std::uint64_t>(value) << 1U) ^ (value < 0 ? ~std::uint64_t{0} : 0));
    }

private:
    std::string m_bytes;
};

} // namespace offsetlab
