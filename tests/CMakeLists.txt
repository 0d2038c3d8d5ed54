if(NOT OFFSETLAB_REAL_CLIENTS)
    message(FATAL_ERROR "The tests need OFFSETLAB_REAL_CLIENTS. Set BUILD_TESTING=OFF to build without it.")
endif()
find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rdkafka REQUIRED IMPORTED_TARGET rdkafka++)
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# A suite spends its time in the libraries, so optimising its own code only lengthens the build.
set(unoptimised $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_library(offsetlab_test_runner STATIC runner/paths.cpp runner/suite.cpp)
target_include_directories(offsetlab_test_runner PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(offsetlab_test_runner PUBLIC Qt6::Test)
set_source_files_properties(runner/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "OFFSETLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";OFFSETLAB_PROGRAM=\"$<TARGET_FILE:offsetlab>\"")

# offsetlab_add_suites(PROGRAM PATTERN...) adds each tst_NAME.cpp that matches, and runs it as the test NAME.
# They are found and not listed, so that none can be written and then never run.
function(offsetlab_add_suites program)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${ARGN})
    target_sources(${program} PRIVATE ${suites})
    # In a batch, GCC takes a suite for a header, and objects to its use of its own helpers.
    target_compile_options(${program} PRIVATE ${unoptimised} $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(suite IN LISTS suites)
        string(REGEX REPLACE "^.*/tst_(.*)\\.cpp$" "\\1" name ${suite})
        add_test(NAME ${name} COMMAND ${program} ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(conformance)
add_subdirectory(ui)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
