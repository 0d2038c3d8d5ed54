#pragma once

#include "core/base/shared.h"
#include "core/base/types.h"

#include <optional>
#include <string>
#include <utility>

namespace offsetlab {

/// A key or value: immutable bytes that many records share, or Kafka's null.
class Payload {
public:
    Payload() = default;
    explicit Payload(std::string bytes)
        : m_content(Content{std::move(bytes)})
    {
    }
    /// A real client's record has headers and a date besides. They ride behind its value, so that the millions of
    /// simulated records need no room for them.
    Payload(std::optional<std::string_view> bytes, std::string_view trailer)
    {
        if (bytes || !trailer.empty()) {
            m_content = Shared(Content{std::string(bytes.value_or("")).append(trailer),
                                       static_cast<std::uint32_t>(trailer.size()), !bytes});
        }
    }

    bool isNull() const { return !m_content || m_content->isNull; }
    std::string_view bytes() const
    {
        return m_content ? std::string_view(m_content->all.data(), m_content->all.size() - m_content->trailerSize)
                         : std::string_view();
    }
    std::string_view trailer() const
    {
        return m_content ? std::string_view(m_content->all).substr(bytes().size()) : std::string_view();
    }

    bool operator==(const Payload&) const = default;

private:
    struct Content {
        std::string all;
        std::uint32_t trailerSize = 0;
        bool isNull = false;

        bool operator==(const Content&) const = default;
    };

    Shared<Content> m_content;
};

/// A transaction ends with a marker in each of its partitions, which takes an offset and reaches no application.
enum class RecordKind : std::uint8_t { Data, CommitMarker, AbortMarker };

struct Record {
    Offset offset{};
    Millis timestamp{};
    Payload key;
    Payload value;
    /// What the record takes on disk, overhead included.
    std::int32_t size = 0;
    std::optional<ProducerId> producer;
    RecordKind kind = RecordKind::Data;
    /// No handler can make sense of it.
    bool poison = false;
    /// How many of a group's attempts at it fail before one succeeds.
    std::uint8_t failures = 0;

    bool isReal() const { return !value.trailer().empty(); }
    bool isMarker() const { return kind != RecordKind::Data; }
    bool isTombstone() const { return !isMarker() && value.isNull(); }

    bool operator==(const Record&) const = default;
};

} // namespace offsetlab
