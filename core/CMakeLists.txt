find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

offsetlab_layer(base)
offsetlab_layer(settings PUBLIC core_base)
offsetlab_layer(protocol PUBLIC core_settings)
offsetlab_layer(scenario PUBLIC core_protocol)
offsetlab_layer(events PUBLIC core_scenario)
offsetlab_layer(broker PUBLIC core_events)
offsetlab_layer(client PUBLIC core_events)
offsetlab_layer(world PUBLIC core_broker core_client)
# From here on the world is private, so the window can reach it only through views.
offsetlab_layer(views PUBLIC core_events PRIVATE core_world)
offsetlab_layer(timeline PUBLIC core_views PRIVATE core_world INTERNAL checkpoints.h playback.h replay.h)
offsetlab_layer(files PUBLIC core_timeline PRIVATE core_world)
offsetlab_layer(importing PUBLIC core_files)
offsetlab_layer(tools PUBLIC core_files PRIVATE core_world)
offsetlab_layer(teaching PUBLIC core_files PRIVATE core_world)
offsetlab_layer(practice PUBLIC core_teaching)
offsetlab_layer(course PUBLIC core_practice)

target_link_libraries(core_base PUBLIC Boost::headers fmt::fmt tl::expected)
target_link_libraries(core_files PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_link_libraries(core_teaching PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(core_course PRIVATE tomlplusplus::tomlplusplus)

if(OFFSETLAB_REAL_CLIENTS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL liblz4 libzstd snappy zlib)
    offsetlab_layer(gateway PUBLIC core_timeline PRIVATE core_tools core_world
        INTERNAL apis.h classic_protocol.h desk.h)
    target_link_libraries(core_gateway PRIVATE PkgConfig::codecs)
endif()

# Every record passes through these in many small calls, which are worth inlining across them.
include(CheckIPOSupported)
check_ipo_supported(RESULT can_inline_across_layers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND can_inline_across_layers)
    set(hot_layers core_base core_protocol core_broker core_client core_world)
    set_property(TARGET ${hot_layers} PROPERTY INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
    # GCC then warns of a path in Boost's small_vector that cannot be taken.
    target_link_options(core_base INTERFACE "$<$<CONFIG:Release>:-flto=auto;-Wno-stringop-overread>")
    # With the default budgets, even a record's move is a call.
    foreach(layer IN LISTS hot_layers)
        target_compile_options(${layer} PRIVATE
            "$<$<CONFIG:Release>:--param=max-inline-insns-auto=100;--param=inline-unit-growth=200>")
    endforeach()
endif()
