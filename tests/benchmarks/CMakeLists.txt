# Optional, so that building the program does not need it. The scripts that build the tests install it.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    message(STATUS "Google Benchmark is not installed, so the benchmarks are left out")
    return()
endif()

# Not tests: their figures depend on the machine. scripts/bench runs them.
add_executable(bench_core bench_core.cpp)
target_link_libraries(bench_core PRIVATE offsetlab_core_test_support benchmark::benchmark)

add_executable(bench_window bench_gestures.cpp bench_window.cpp)
target_link_libraries(bench_window PRIVATE ui_shell offsetlab_core_test_support benchmark::benchmark)

add_executable(bench_crowd bench_crowd.cpp)
target_link_libraries(bench_crowd PRIVATE ui_shell ui_server PkgConfig::rdkafka)
add_custom_target(benchmarks DEPENDS bench_core bench_crowd bench_window offsetlab)
