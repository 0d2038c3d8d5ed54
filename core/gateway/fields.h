#pragma once

#include "core/gateway/kafka_error.h"
#include "core/protocol/bytes.h"
#include "core/protocol/complaint.h"
#include "core/settings/client_limits.h"

#include <optional>
#include <vector>

// The fields of Kafka's messages. A "flexible" version has varints for lengths, and tagged fields after each struct.
namespace offsetlab::gateway {

/// Ends the connection. It never leaves the Gateway.
struct Objection : std::exception {
    explicit Objection(Complaint::Reason why)
        : reason(why)
    {
    }

    Complaint::Reason reason;
};

inline void objectUnless(bool condition, Complaint::Reason reason)
{
    if (!condition) {
        throw Objection(reason);
    }
}

struct Uuid {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    bool operator==(const Uuid&) const = default;
};

struct Dialect {
    int version = 0;
    bool isFlexible = false;
};

class FieldReader : public ByteReader {
public:
    explicit FieldReader(std::string_view bytes, Dialect dialect = {})
        : ByteReader(bytes)
        , m_dialect(dialect)
    {
    }

    bool from(int version) const { return m_dialect.version >= version; }

    bool flag() { return int8() != 0; }
    int int8() { return fixed<std::int8_t>(); }
    int int16() { return fixed<std::int16_t>(); }
    std::int32_t int32() { return fixed<std::int32_t>(); }
    std::int64_t int64() { return fixed<std::int64_t>(); }
    Uuid uuid() { return {fixed<std::uint64_t>(), fixed<std::uint64_t>()}; }

    std::optional<std::string> optionalText()
    {
        const std::int64_t size = length<std::int16_t>();
        requireWellFormed(size <= std::numeric_limits<std::int16_t>::max());
        return size < 0 ? std::nullopt : std::optional(std::string(take(size)));
    }
    std::string text() { return optionalText().value_or(""); }
    /// Null reads as empty.
    std::string_view blob() { return take(std::max<std::int64_t>(length<std::int32_t>(), 0)); }

    void skipTags()
    {
        for (std::uint64_t left = m_dialect.isFlexible ? unsignedVarint() : 0; left > 0; --left) {
            unsignedVarint();
            take(static_cast<std::int64_t>(unsignedVarint()));
        }
    }

    template <typename Read>
    auto optionalValues(const Read& read)
    {
        const std::int64_t count = length<std::int32_t>();
        requireWellFormed(count <= std::ssize(rest()));
        m_entries += std::max<std::int64_t>(count, 0);
        objectUnless(m_entries <= mostEntriesInRequest, Complaint::Reason::AsksTooMuch);
        std::vector<std::invoke_result_t<Read>> items;
        while (std::ssize(items) < count) {
            items.push_back(read());
        }
        return count < 0 ? std::nullopt : std::optional(std::move(items));
    }

    template <typename Read>
    auto optionalStructs(const Read& read)
    {
        return optionalValues([&] {
            auto item = read();
            skipTags();
            return item;
        });
    }

    template <typename Read>
    auto structs(const Read& read)
    {
        return orEmpty(optionalStructs(read));
    }
    std::vector<std::int32_t> int32s()
    {
        return orEmpty(optionalValues([this] { return int32(); }));
    }
    std::optional<std::vector<std::string>> optionalTexts()
    {
        return optionalValues([this] { return text(); });
    }
    std::vector<std::string> texts() { return orEmpty(optionalTexts()); }

private:
    template <typename Items>
    static Items orEmpty(std::optional<Items> items)
    {
        return items ? *std::move(items) : Items();
    }

    template <typename Classic>
    std::int64_t length()
    {
        return m_dialect.isFlexible ? static_cast<std::int64_t>(unsignedVarint() - 1) : fixed<Classic>();
    }

    Dialect m_dialect;
    std::int64_t m_entries = 0;
};

class FieldWriter : public ByteWriter {
public:
    explicit FieldWriter(Dialect dialect = {})
        : m_dialect(dialect)
    {
    }

    bool from(int version) const { return m_dialect.version >= version; }

    void flag(bool value) { int8(value ? 1 : 0); }
    void int8(auto value) { fixed(static_cast<std::int8_t>(value)); }
    void int16(auto value) { fixed(static_cast<std::int16_t>(value)); }
    void int32(auto value) { fixed(static_cast<std::int32_t>(value)); }
    void int64(auto value) { fixed(static_cast<std::int64_t>(value)); }
    void error(Error code) { int16(code); }
    void uuid(Uuid id)
    {
        fixed(id.high);
        fixed(id.low);
    }

    void text(std::string_view value)
    {
        value = value.substr(0, std::numeric_limits<std::int16_t>::max());
        length<std::int16_t>(std::ssize(value));
        raw(value);
    }
    void nullText() { length<std::int16_t>(-1); }
    void optionalText(const std::optional<std::string>& value) { value ? text(*value) : nullText(); }
    void verdict(const Verdict& value)
    {
        error(value.error);
        value.message.empty() ? nullText() : text(value.message);
    }
    void blob(std::string_view value)
    {
        length<std::int32_t>(std::ssize(value));
        raw(value);
    }

    /// Nobody is ever throttled. The field is there from this version on.
    void throttle(int version = 0)
    {
        if (from(version)) {
            int32(0);
        }
    }
    /// There are no access rights, so what is authorised is "not asked for".
    void noOperations() { int32(std::numeric_limits<std::int32_t>::min()); }
    void noTags()
    {
        if (m_dialect.isFlexible) {
            unsignedVarint(0);
        }
    }
    void emptyList() { length<std::int32_t>(0); }

    template <typename Items, typename Write>
    void values(const Items& items, const Write& write)
    {
        length<std::int32_t>(std::ssize(items));
        for (const auto& item : items) {
            write(item);
            objectUnless(std::ssize(written()) <= largestReply, Complaint::Reason::AsksTooMuch);
        }
    }

    template <typename Items, typename Write>
    void structs(const Items& items, const Write& write)
    {
        values(items, [&](const auto& item) {
            write(item);
            noTags();
        });
    }

    template <typename Items>
    void int32s(const Items& items)
    {
        values(items, [this](auto item) { this->int32(item); });
    }

private:
    template <typename Classic>
    void length(std::int64_t count)
    {
        m_dialect.isFlexible ? unsignedVarint(static_cast<std::uint64_t>(count + 1))
                             : fixed(static_cast<Classic>(count));
    }

    Dialect m_dialect;
};

/// Most messages list topics by name, and under each its partitions.
template <typename Item>
using ByTopic = std::vector<std::pair<std::string, std::vector<Item>>>;

template <typename Read>
auto readByTopic(FieldReader& in, const Read& read)
{
    return in.structs([&] {
        std::string topic = in.text();
        return std::pair(std::move(topic), in.structs(read));
    });
}

template <typename Item, typename Write>
void writeByTopic(FieldWriter& out, const ByTopic<Item>& topics, const Write& write)
{
    out.structs(topics, [&](const auto& topic) {
        out.text(topic.first);
        out.structs(topic.second, [&](const Item& item) { write(topic.first, item); });
    });
}

template <typename Topics, typename Visit>
void forEachItem(Topics& topics, const Visit& visit)
{
    for (auto& [topic, items] : topics) {
        for (auto& item : items) {
            visit(topic, item);
        }
    }
}

} // namespace offsetlab::gateway
