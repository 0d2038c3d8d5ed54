#include "core/files/kafka_settings.h"

#include <array>
#include <iterator>
#include <sstream>

// The names in Kafka 4.4 that the settings table lacks, with some from Kafka 3, librdkafka and serialisers.

namespace offsetlab {
namespace {

// clang-format off
constexpr std::string_view brokerAndClientNames =
    "config.providers connections.max.idle.ms metric.reporters metrics.num.samples metrics.recording.level "
    "metrics.sample.window.ms request.timeout.ms sasl.client.callback.handler.class sasl.jaas.config "
    "sasl.kerberos.kinit.cmd sasl.kerberos.min.time.before.relogin sasl.kerberos.service.name "
    "sasl.kerberos.ticket.renew.jitter sasl.kerberos.ticket.renew.window.factor sasl.login.callback.handler.class "
    "sasl.login.class sasl.login.connect.timeout.ms sasl.login.read.timeout.ms sasl.login.refresh.buffer.seconds "
    "sasl.login.refresh.min.period.seconds sasl.login.refresh.window.factor sasl.login.refresh.window.jitter "
    "sasl.login.retry.backoff.max.ms sasl.login.retry.backoff.ms sasl.oauthbearer.allow.unverified.audience "
    "sasl.oauthbearer.allow.unverified.issuer sasl.oauthbearer.assertion.algorithm "
    "sasl.oauthbearer.assertion.claim.aud sasl.oauthbearer.assertion.claim.exp.seconds "
    "sasl.oauthbearer.assertion.claim.iss sasl.oauthbearer.assertion.claim.jti.include "
    "sasl.oauthbearer.assertion.claim.nbf.seconds sasl.oauthbearer.assertion.claim.sub "
    "sasl.oauthbearer.assertion.file sasl.oauthbearer.assertion.private.key.file "
    "sasl.oauthbearer.assertion.private.key.passphrase sasl.oauthbearer.assertion.template.file "
    "sasl.oauthbearer.client.credentials.client.id sasl.oauthbearer.client.credentials.client.secret "
    "sasl.oauthbearer.clock.skew.seconds sasl.oauthbearer.expected.audience sasl.oauthbearer.expected.issuer "
    "sasl.oauthbearer.jwks.endpoint.refresh.ms sasl.oauthbearer.jwks.endpoint.retry.backoff.max.ms "
    "sasl.oauthbearer.jwks.endpoint.retry.backoff.ms sasl.oauthbearer.jwks.endpoint.url "
    "sasl.oauthbearer.jwt.retriever.class sasl.oauthbearer.jwt.validator.class sasl.oauthbearer.scope "
    "sasl.oauthbearer.scope.claim.name sasl.oauthbearer.sub.claim.name sasl.oauthbearer.token.endpoint.url "
    "security.providers socket.connection.setup.timeout.max.ms socket.connection.setup.timeout.ms ssl.cipher.suites "
    "ssl.enabled.protocols ssl.endpoint.identification.algorithm ssl.engine.factory.class ssl.key.password "
    "ssl.keymanager.algorithm ssl.keystore.certificate.chain ssl.keystore.key ssl.keystore.location "
    "ssl.keystore.password ssl.keystore.type ssl.protocol ssl.provider ssl.secure.random.implementation "
    "ssl.trustmanager.algorithm ssl.truststore.certificates ssl.truststore.location ssl.truststore.password "
    "ssl.truststore.type ";

constexpr std::string_view clientNames =
    "auto.register.schemas basic.auth.credentials.source basic.auth.user.info key.subject.name.strategy "
    "schema.registry.url use.latest.version value.subject.name.strategy "
    "bootstrap.resolve.timeout.ms bootstrap.servers client.dns.lookup client.id client.rack enable.metrics.push "
    "interceptor.classes metadata.cluster.check.enable metadata.recovery.rebootstrap.trigger.ms "
    "metadata.recovery.strategy receive.buffer.bytes reconnect.backoff.max.ms reconnect.backoff.ms "
    "retry.backoff.max.ms retry.backoff.ms sasl.mechanism sasl.mechanisms sasl.oauthbearer.header.urlencode "
    "sasl.password sasl.username security.protocol send.buffer.bytes socket.keepalive.enable socket.nagle.disable "
    "socket.timeout.ms ssl.ca.location ssl.certificate.location ssl.key.location ";

constexpr std::string_view consumerOnlyNames =
    "deserializer.encoding key.deserializer.encoding value.deserializer.encoding specific.avro.reader "
    "enable.auto.offset.store "
    "check.crcs default.api.timeout.ms enable.auto.commit exclude.internal.topics "
    "fetch.max.bytes fetch.max.wait.ms fetch.min.bytes group.id internal.throw.on.fetch.stable.offset.unsupported "
    "key.deserializer value.deserializer ";

constexpr std::string_view producerOnlyNames =
    "serializer.encoding key.serializer.encoding value.serializer.encoding "
    "buffer.memory buffer.memory.allocation.strategy compression.gzip.level compression.lz4.level "
    "compression.type compression.zstd.level key.serializer "
    "max.block.ms max.request.size metadata.max.age.ms metadata.max.idle.ms "
    "partitioner.adaptive.partitioning.enable partitioner.availability.timeout.ms partitioner.class "
    "partitioner.rack.aware transaction.timeout.ms transaction.two.phase.commit.enable transactional.id "
    "value.serializer ";

constexpr std::string_view topicNames =
    "compression.gzip.level compression.lz4.level compression.type compression.zstd.level "
    "errors.deadletterqueue.group.enable file.delete.delay.ms flush.messages flush.ms "
    "follower.replication.throttled.replicas index.interval.bytes internal.segment.bytes "
    "leader.replication.throttled.replicas local.retention.bytes local.retention.ms "
    "max.decompressed.message.bytes max.message.bytes message.downconversion.enable message.format.version "
    "message.timestamp.difference.max.ms "
    "preallocate remote.copy.lag.bytes remote.copy.lag.ms "
    "remote.log.copy.disable remote.log.delete.on.disable remote.storage.enable "
    "segment.index.bytes segment.jitter.ms ";

constexpr std::string_view brokerOnlyNames =
    "add.partitions.to.txn.retry.backoff.max.ms add.partitions.to.txn.retry.backoff.ms advertised.listeners "
    "allow.everyone.if.no.acl.found alter.config.policy.class.name alter.log.dirs.replication.quota.window.num "
    "alter.log.dirs.replication.quota.window.size.seconds authorizer.class.name "
    "background.threads broker.id "
    "broker.id.generation.enable broker.rack client.quota.callback.class "
    "compression.gzip.level compression.lz4.level compression.type compression.zstd.level "
    "connection.failed.authentication.delay.ms connections.max.reauth.ms control.plane.listener.name "
    "controlled.shutdown.enable controlled.shutdown.max.retries controlled.shutdown.retry.backoff.ms "
    "controller.listener.names controller.performance.always.log.threshold.ms controller.performance.sample.period.ms "
    "controller.quorum.append.linger.ms controller.quorum.auto.join.enable controller.quorum.bootstrap.servers "
    "controller.quorum.election.backoff.max.ms controller.quorum.election.timeout.ms "
    "controller.quorum.fetch.max.bytes controller.quorum.fetch.snapshot.max.bytes controller.quorum.fetch.timeout.ms "
    "controller.quorum.request.timeout.ms controller.quorum.retry.backoff.ms controller.quorum.voters "
    "controller.quota.window.num controller.quota.window.size.seconds controller.socket.timeout.ms cordoned.log.dirs "
    "create.topic.policy.class.name delegation.token.expiry.check.interval.ms "
    "delegation.token.expiry.time.ms delegation.token.max.lifetime.ms delegation.token.secret.key "
    "delete.records.purgatory.purge.interval.requests delete.topic.enable early.start.listeners "
    "errors.deadletterqueue.auto.create.topics.enable errors.deadletterqueue.topic.name.prefix fetch.max.bytes "
    "fetch.purgatory.purge.interval.requests follower.fetch.last.tiered.offset.enable "
    "group.consumer.assignor.offload.enable group.consumer.assignors group.consumer.max.assignment.interval.ms "
    "group.consumer.max.heartbeat.interval.ms group.consumer.max.session.timeout.ms group.consumer.max.size "
    "group.consumer.migration.policy group.consumer.min.assignment.interval.ms "
    "group.consumer.min.heartbeat.interval.ms group.consumer.min.session.timeout.ms "
    "group.consumer.regex.refresh.interval.ms group.coordinator.append.linger.ms group.coordinator.background.threads "
    "group.coordinator.cached.buffer.max.bytes group.coordinator.rebalance.protocols group.coordinator.threads "
    "group.max.session.timeout.ms group.max.size group.min.session.timeout.ms group.share.assignment.interval.ms "
    "group.share.assignor.offload.enable group.share.assignors group.share.delivery.count.limit "
    "group.share.dlq.manager.class.name group.share.heartbeat.interval.ms group.share.initialize.retry.interval.ms "
    "group.share.max.assignment.interval.ms group.share.max.delivery.count.limit "
    "group.share.max.heartbeat.interval.ms group.share.max.partition.max.record.locks "
    "group.share.max.record.lock.duration.ms group.share.max.session.timeout.ms group.share.max.share.sessions "
    "group.share.max.size group.share.min.assignment.interval.ms group.share.min.delivery.count.limit "
    "group.share.min.heartbeat.interval.ms group.share.min.partition.max.record.locks "
    "group.share.min.record.lock.duration.ms group.share.min.session.timeout.ms "
    "group.share.partition.max.record.locks group.share.persister.class.name group.share.record.lock.duration.ms "
    "group.share.session.timeout.ms group.streams.acceptable.recovery.lag group.streams.assignment.interval.ms "
    "group.streams.assignor.offload.enable group.streams.assignors group.streams.heartbeat.interval.ms "
    "group.streams.initial.rebalance.delay.ms group.streams.max.assignment.interval.ms "
    "group.streams.max.heartbeat.interval.ms group.streams.max.session.timeout.ms group.streams.max.size "
    "group.streams.max.standby.replicas group.streams.max.warmup.replicas group.streams.min.assignment.interval.ms "
    "group.streams.min.heartbeat.interval.ms group.streams.min.session.timeout.ms "
    "group.streams.min.task.offset.interval.ms group.streams.num.standby.replicas group.streams.num.warmup.replicas "
    "group.streams.rack.aware.assignment.tags group.streams.session.timeout.ms group.streams.task.offset.interval.ms "
    "group.streams.topology.description.plugin.class initial.broker.registration.timeout.ms "
    "inter.broker.listener.name inter.broker.protocol.version internal.metadata.delete.delay.millis "
    "internal.metadata.log.segment.bytes internal.metadata.max.batch.size.in.bytes "
    "kafka.metrics.polling.interval.secs kafka.metrics.reporters "
    "leader.imbalance.per.broker.percentage listener.security.protocol.map listeners log.cleaner.dedupe.buffer.size "
    "log.cleaner.enable log.cleaner.io.buffer.load.factor log.cleaner.io.buffer.size "
    "log.cleaner.io.max.bytes.per.second log.cleaner.threads log.dir "
    "log.dir.failure.timeout.ms log.dirs log.flush.interval.messages log.flush.interval.ms "
    "log.flush.offset.checkpoint.interval.ms log.flush.scheduler.interval.ms "
    "log.flush.start.offset.checkpoint.interval.ms log.index.interval.bytes log.index.size.max.bytes "
    "log.initial.task.delay.ms log.local.retention.bytes log.local.retention.ms log.message.downconversion.enable "
    "log.message.format.version "
    "log.message.timestamp.difference.max.ms log.preallocate log.remote.copy.lag.bytes "
    "log.remote.copy.lag.ms log.roll.jitter.hours log.roll.jitter.ms log.segment.delete.delay.ms "
    "max.connection.creation.rate max.connections max.connections.per.ip max.connections.per.ip.overrides "
    "max.decompressed.message.bytes max.incremental.fetch.session.cache.slots max.request.partition.size.limit "
    "message.max.bytes metadata.log.dir metadata.log.max.record.bytes.between.snapshots "
    "metadata.log.max.snapshot.interval.ms metadata.log.segment.bytes metadata.log.segment.ms "
    "metadata.max.idle.interval.ms metadata.max.retention.bytes metadata.max.retention.ms node.id "
    "num.io.threads num.network.threads num.recovery.threads.per.data.dir num.replica.alter.log.dirs.threads "
    "num.replica.fetchers offset.metadata.max.bytes offsets.commit.required.acks "
    "offsets.load.buffer.size offsets.topic.compression.codec offsets.topic.num.partitions "
    "principal.builder.class process.roles producer.id.expiration.check.interval.ms "
    "producer.id.expiration.ms producer.purgatory.purge.interval.requests queued.max.request.bytes "
    "queued.max.requests quota.window.num quota.window.size.seconds remote.fetch.max.wait.ms "
    "remote.list.offsets.request.timeout.ms remote.log.index.file.cache.total.size.bytes "
    "remote.log.index.file.cache.ttl.ms remote.log.manager.copier.thread.pool.size "
    "remote.log.manager.copy.max.bytes.per.second remote.log.manager.copy.quota.window.num "
    "remote.log.manager.copy.quota.window.size.seconds remote.log.manager.expiration.thread.pool.size "
    "remote.log.manager.fetch.max.bytes.per.second remote.log.manager.fetch.quota.window.num "
    "remote.log.manager.fetch.quota.window.size.seconds remote.log.manager.follower.thread.pool.size "
    "remote.log.manager.task.interval.ms remote.log.manager.task.retry.backoff.max.ms "
    "remote.log.manager.task.retry.backoff.ms remote.log.manager.task.retry.jitter "
    "remote.log.manager.thread.pool.size remote.log.metadata.custom.metadata.max.bytes "
    "remote.log.metadata.manager.class.name remote.log.metadata.manager.class.path "
    "remote.log.metadata.manager.impl.prefix remote.log.metadata.manager.listener.name "
    "remote.log.reader.max.pending.tasks remote.log.reader.threads remote.log.storage.manager.class.name "
    "remote.log.storage.manager.class.path remote.log.storage.manager.impl.prefix remote.log.storage.system.enable "
    "replica.fetch.backoff.ms replica.fetch.max.bytes replica.fetch.min.bytes replica.fetch.response.max.bytes "
    "replica.fetch.wait.max.ms replica.high.watermark.checkpoint.interval.ms "
    "replica.selector.class replica.socket.receive.buffer.bytes replica.socket.timeout.ms "
    "replication.quota.window.num replication.quota.window.size.seconds reserved.broker.max.id "
    "sasl.enabled.mechanisms sasl.kerberos.principal.to.local.rules sasl.mechanism.controller.protocol "
    "sasl.mechanism.inter.broker.protocol sasl.server.callback.handler.class sasl.server.max.receive.size "
    "security.inter.broker.protocol server.max.startup.time.ms share.coordinator.append.linger.ms "
    "share.coordinator.cached.buffer.max.bytes share.coordinator.cold.partition.snapshot.interval.ms "
    "share.coordinator.load.buffer.size share.coordinator.snapshot.update.records.per.snapshot "
    "share.coordinator.state.topic.compression.codec share.coordinator.state.topic.min.isr "
    "share.coordinator.state.topic.num.partitions share.coordinator.state.topic.prune.interval.ms "
    "share.coordinator.state.topic.replication.factor share.coordinator.state.topic.segment.bytes "
    "share.coordinator.threads share.coordinator.write.timeout.ms share.fetch.purgatory.purge.interval.requests "
    "socket.listen.backlog.size socket.receive.buffer.bytes socket.request.max.bytes socket.send.buffer.bytes "
    "ssl.allow.dn.changes ssl.allow.san.changes ssl.client.auth ssl.principal.mapping.rules super.users "
    "telemetry.max.bytes transaction.abort.timed.out.transaction.cleanup.interval.ms transaction.max.timeout.ms "
    "transaction.partition.verification.enable transaction.remove.expired.transaction.cleanup.interval.ms "
    "transaction.state.log.load.buffer.size transaction.state.log.min.isr transaction.state.log.num.partitions "
    "transaction.state.log.replication.factor transaction.state.log.segment.bytes transaction.two.phase.commit.enable "
    "transactional.id.expiration.ms unclean.leader.election.interval.ms "
    "unstable.api.versions.enable unstable.feature.versions.enable zookeeper.clientCnxnSocket zookeeper.connect "
    "zookeeper.connection.timeout.ms zookeeper.max.in.flight.requests zookeeper.metadata.migration.enable "
    "zookeeper.session.timeout.ms zookeeper.set.acl zookeeper.ssl.cipher.suites zookeeper.ssl.client.enable "
    "zookeeper.ssl.crl.enable zookeeper.ssl.enabled.protocols zookeeper.ssl.endpoint.identification.algorithm "
    "zookeeper.ssl.keystore.location zookeeper.ssl.keystore.password zookeeper.ssl.keystore.type "
    "zookeeper.ssl.ocsp.enable zookeeper.ssl.protocol zookeeper.ssl.truststore.location "
    "zookeeper.ssl.truststore.password zookeeper.ssl.truststore.type zookeeper.sync.time.ms ";
// clang-format on

std::vector<std::string> wordsIn(std::initializer_list<std::string_view> lists)
{
    std::vector<std::string> words;
    for (const std::string_view list : lists) {
        std::istringstream stream{std::string(list)};
        words.insert(words.end(), std::istream_iterator<std::string>(stream), {});
    }
    return words;
}

} // namespace

const std::vector<std::string>& kafkaSettingNames(KafkaRole role)
{
    static const std::array byRole{wordsIn({}), wordsIn({brokerAndClientNames, brokerOnlyNames}), wordsIn({topicNames}),
                                   wordsIn({brokerAndClientNames, clientNames, producerOnlyNames}),
                                   wordsIn({brokerAndClientNames, clientNames, consumerOnlyNames})};
    return byRole.at(indexOf(role));
}

} // namespace offsetlab
