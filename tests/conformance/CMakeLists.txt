add_library(offsetlab_conformance STATIC
    by_hand_generator.cpp
    cases.cpp
    comparison.cpp
    listings.cpp
    plan.cpp
    transcript.cpp
)
target_link_libraries(offsetlab_conformance PUBLIC ui_shell offsetlab_core_test_support nlohmann_json::nlohmann_json)
target_compile_options(offsetlab_conformance PRIVATE ${unoptimised})

# The rest is for scripts/conformance.
add_executable(conformance_input input_main.cpp)
target_link_libraries(conformance_input PRIVATE offsetlab_conformance)

add_executable(librdkafka_client librdkafka_client.cpp)
target_link_libraries(librdkafka_client PRIVATE PkgConfig::rdkafka nlohmann_json::nlohmann_json)
