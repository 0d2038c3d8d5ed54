# Optional, so that building the program does not need it. The scripts that build the tests install it.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    message(STATUS "Google Benchmark is not installed, so bench_seek is left out")
    return()
endif()

# Not a test: its figures depend on the machine. scripts/bench runs it.
add_executable(bench_seek bench_seek.cpp)
target_link_libraries(bench_seek PRIVATE offsetlab_core_test_support benchmark::benchmark)
