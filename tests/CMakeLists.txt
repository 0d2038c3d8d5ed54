find_package(nlohmann_json 3 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Those that scripts/sanitize builds and runs.
add_custom_target(sanitized_tests)

# A test spends its time in the libraries, so optimising its own code only lengthens the build.
set(unoptimised $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# offsetlab_add_test(NAME LIBRARY...) builds tst_NAME.cpp and runs it without a display.
function(offsetlab_add_test name)
    add_executable(tst_${name} tst_${name}.cpp)
    target_link_libraries(tst_${name} PRIVATE Qt6::Test ${ARGN})
    target_compile_definitions(tst_${name} PRIVATE OFFSETLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(tst_${name} PRIVATE ${unoptimised})
    add_test(NAME ${name} COMMAND tst_${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    if(CMAKE_CURRENT_SOURCE_DIR MATCHES "/tests/core/[a-z]+$" OR name STREQUAL "monkey")
        set_tests_properties(${name} PROPERTIES LABELS sanitized)
        add_dependencies(sanitized_tests tst_${name})
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(conformance)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
