add_library(offsetlab_core_test_support STATIC
    support/random_extras.cpp
    support/random_scenario.cpp
    support/scene.cpp
    support/seeded.cpp
)
target_link_libraries(offsetlab_core_test_support PUBLIC offsetlab_core Qt6::Core)
target_compile_definitions(offsetlab_core_test_support PRIVATE OFFSETLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(broker)
add_subdirectory(client)
add_subdirectory(experiment)
add_subdirectory(lesson)
add_subdirectory(model)
add_subdirectory(scenario)
add_subdirectory(sim)
