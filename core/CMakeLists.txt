find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

# What every record passes through. Compiled as one, its small functions inline across files.
set(record_path
    broker/broker.cpp
    broker/broker_connection.cpp
    broker/broker_load.cpp
    broker/broker_timers.cpp
    broker/group_coordinator.cpp
    broker/group_coordinator_classic.cpp
    broker/group_coordinator_consumer.cpp
    broker/group_coordinator_mixed.cpp
    broker/log_cleaner.cpp
    broker/offsets_topic.cpp
    broker/partition_log.cpp
    broker/retention.cpp
    broker/segment.cpp
    broker/transaction_coordinator.cpp
    client/classic_membership.cpp
    client/consumer_membership.cpp
    client/fetcher.cpp
    client/handler.cpp
    client/kafka_consumer.cpp
    client/offset_reset.cpp
    client/partitioner.cpp
    client/poll_loop.cpp
    client/poll_loop_commits.cpp
    client/producer.cpp
    client/work_queue.cpp
    model/packed_run.cpp
    model/range_set.cpp
    protocol/fetched_records.cpp
    sim/bookkeeper.cpp
    sim/history.cpp
    sim/lag.cpp
    sim/lag_points.cpp
    sim/lag_series.cpp
    sim/ledger.cpp
    sim/playback.cpp
    sim/world.cpp
)
set(simulation
    model/editing.cpp
    model/kafka_spelling.cpp
    model/limits.cpp
    model/roster.cpp
    model/settings_table.cpp
    protocol/assignor.cpp
    sim/action_runner.cpp
    sim/action_runner_building.cpp
    sim/action_runner_records.cpp
    sim/action_runner_settings.cpp
    sim/audit.cpp
    sim/checkpoints.cpp
    sim/fate.cpp
    sim/landmarks.cpp
    sim/outlook.cpp
    sim/prospect.cpp
    sim/setting_sheet.cpp
    sim/status.cpp
    sim/timeline.cpp
    sim/world_cast.cpp
)
set(scenario_files
    scenario/action_reader.cpp
    scenario/expectation_reader.cpp
    scenario/file_tables.cpp
    scenario/kafka_setting_names.cpp
    scenario/kafka_settings.cpp
    scenario/nesting.cpp
    scenario/quantities.cpp
    scenario/references.cpp
    scenario/report.cpp
    scenario/scenario_reader.cpp
    scenario/scenario_writer.cpp
    scenario/setting_text.cpp
    scenario/settings_reference.cpp
    scenario/spec_reader.cpp
    scenario/spelling.cpp
    scenario/syntax_advice.cpp
    scenario/table_reader.cpp
    scenario/text_edits.cpp
    scenario/topic_defaults.cpp
)
set(teaching
    experiment/sweep.cpp
    experiment/what_if.cpp
    lesson/challenge_reader.cpp
    lesson/claim_check.cpp
    lesson/claim_reader.cpp
    lesson/control.cpp
    lesson/course_file.cpp
    lesson/figures.cpp
    lesson/judge.cpp
    lesson/lesson_reader.cpp
    lesson/meter.cpp
    lesson/numerals.cpp
    lesson/outfit_reader.cpp
    lesson/script.cpp
)

add_library(offsetlab_core STATIC)
set_target_properties(offsetlab_core PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group IN ITEMS record_path simulation scenario_files teaching)
    target_sources(offsetlab_core PRIVATE ${${group}})
    set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_include_directories(offsetlab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(offsetlab_core
    PUBLIC tl::expected
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
)
