#pragma once

#include "core/client/client_context.h"
#include "core/client/partitioner.h"
#include "core/client/sender.h"
#include "core/scenario/specs.h"

namespace offsetlab {

/// Writes records to one topic at an even rate, and on request.
class Producer {
public:
    /// Whatever is left out comes from the producer's settings.
    struct Request {
        std::optional<Payload> key;
        std::optional<Payload> value;
        std::optional<PartitionId> partition;
        bool poison = false;
        std::optional<TransactionalId> transaction;
        std::uint8_t failures = 0;
        std::optional<Millis> skew;
    };

    struct Receipt {
        PartitionOffset place;
        /// The key, where its hash chose the partition.
        Payload hashedKey;
    };

    /// A producer without an id stands for a person at a console.
    Producer(std::optional<ProducerId> id, const ProducerSpec& spec, TopicId topic, std::int64_t seed, Millis now);

    Millis nextDue() const;
    void run(const ClientContext& context);
    /// None if the broker rejects it, or it has to wait in a batch.
    std::optional<Receipt> send(const ClientContext& context, const Request& request);
    void configure(const ProducerSettings& settings, Millis now);
    void remove(Millis now);
    void loseNextAck() { m_sender.loseNextReply(); }

    const std::string& name() const { return m_name; }
    TopicId topic() const { return m_topic; }
    const ProducerSettings& settings() const { return m_settings; }
    const Sender& sender() const { return m_sender; }
    bool isRemoved() const { return m_removed; }

    bool operator==(const Producer&) const = default;

private:
    bool goesAtOnce(const ClientContext& context, TopicPartition partition) const;
    void accrue(Millis now);
    void noteOutcome(const ClientContext& context, ErrorCode error);
    Payload drawKey();
    Payload nextValue(const Payload& key);

    std::optional<ProducerId> m_id;
    std::string m_name;
    TopicId m_topic;
    ProducerSettings m_settings;
    bool m_removed = false;
    /// The topic turned away its last record.
    bool m_rejected = false;
    Random m_keyDraws;
    Partitioner m_partitioner;
    Sender m_sender;
    std::vector<Payload> m_keys;
    std::vector<Payload> m_values;
    std::map<std::string, std::size_t, std::less<>> m_valuesSentByKey;

    // Progress towards the next record, in integers so that no rate drifts or differs between machines.
    std::int64_t m_creditPerMilli = 0;
    std::int64_t m_credit = 0;
    Millis m_accruedUntil{0};
};

} // namespace offsetlab
