#pragma once

#include "core/client/consumer_identity.h"
#include "core/client/fetcher.h"

namespace offsetlab {

/// The application's own work on one record: its effect on the world, and what it writes to an output topic.
class Handler {
public:
    Handler(const ConsumerIdentity& identity, ConsumerSettings settings);

    /// Of the new settings, only those that need no restart may differ.
    void configure(const ConsumerSettings& settings) { m_settings = settings; }
    Millis timeFor(const ConsumerRecord& input) const;
    /// Called when the time is up. Returns what it threw, if it did.
    std::optional<ClientException> finish(const ClientContext& context, const ConsumerRecord& input) const;

    const ConsumerSettings& settings() const { return m_settings; }

    bool operator==(const Handler&) const = default;

private:
    std::optional<ClientException> writeOutput(const ClientContext& context, const ConsumerRecord& input) const;
    bool isTransactional() const { return m_settings.commit == CommitMode::Transactional; }

    ConsumerId m_consumer;
    GroupId m_group;
    ConsumerSettings m_settings;
};

} // namespace offsetlab
