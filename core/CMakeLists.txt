find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

add_library(offsetlab_core STATIC
    broker/broker.cpp
    broker/broker_connection.cpp
    broker/group_coordinator.cpp
    broker/partition_log.cpp
    broker/retention.cpp
    broker/segment.cpp
    client/assignor.cpp
    client/fetcher.cpp
    client/kafka_consumer.cpp
    client/membership.cpp
    client/offset_reset.cpp
    client/partitioner.cpp
    client/poll_loop.cpp
    client/producer.cpp
    model/range_set.cpp
    model/settings_table.cpp
    scenario/action_reader.cpp
    scenario/kafka_settings.cpp
    scenario/quantities.cpp
    scenario/references.cpp
    scenario/report.cpp
    scenario/scenario_reader.cpp
    scenario/settings_reference.cpp
    scenario/spelling.cpp
    scenario/table_reader.cpp
    sim/action_runner.cpp
    sim/audit.cpp
    sim/bookkeeper.cpp
    sim/fate.cpp
    sim/history.cpp
    sim/lag_series.cpp
    sim/ledger.cpp
    sim/status.cpp
    sim/timeline.cpp
    sim/world.cpp
)
target_include_directories(offsetlab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(offsetlab_core
    PUBLIC tl::expected
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
)
