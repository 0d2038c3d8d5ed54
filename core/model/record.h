#pragma once

#include "core/model/shared.h"
#include "core/model/types.h"

#include <optional>
#include <string>
#include <utility>

namespace offsetlab {

/// A key or value: immutable bytes that many records share, or Kafka's null.
class Payload {
public:
    Payload() = default;
    explicit Payload(std::string bytes)
        : m_bytes(std::move(bytes))
    {
    }

    bool isNull() const { return !m_bytes; }
    std::string_view bytes() const { return m_bytes ? std::string_view(*m_bytes) : std::string_view(); }

    bool operator==(const Payload&) const = default;

private:
    Shared<std::string> m_bytes;
};

struct Record {
    Offset offset{};
    Millis timestamp{};
    Payload key;
    Payload value;
    /// What the record takes on disk, overhead included.
    std::int32_t size = 0;
    std::optional<ProducerId> producer;

    bool operator==(const Record&) const = default;
};

} // namespace offsetlab
