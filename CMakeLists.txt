cmake_minimum_required(VERSION 3.24)
project(OffsetLab VERSION 0.1.0 DESCRIPTION "A classroom simulator for Kafka offsets" LANGUAGES CXX)

option(OFFSETLAB_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)
include(CMakeDependentOption)
cmake_dependent_option(OFFSETLAB_REAL_CLIENTS "Let real Kafka clients connect" ON "NOT EMSCRIPTEN" OFF)
option(CMAKE_UNITY_BUILD "Compile sources in batches, since headers take longer to read than the code" ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24 CACHE STRING "Sources in a batch")
set(OFFSETLAB_SANITIZERS "" CACHE STRING "What to give -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${OFFSETLAB_WARNINGS_AS_ERRORS})

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Aggregates here give their members defaults, so leaving some out is deliberate.
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                        -Wno-missing-field-initializers -Werror=switch)
    # In a unity batch GCC takes every source for a header, and so warns of each lambda that a coroutine keeps.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Relative paths let one cache serve every checkout.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE_PROGRAM})
    add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

if(OFFSETLAB_SANITIZERS)
    add_compile_options(-fsanitize=${OFFSETLAB_SANITIZERS} -fno-sanitize-recover=all -O1 -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${OFFSETLAB_SANITIZERS})
endif()

include(GNUInstallDirs)
include(scripts/layers.cmake)

# Before Qt is found, so that the core cannot come to depend on it.
add_subdirectory(core)

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
if(OFFSETLAB_REAL_CLIENTS)
    find_package(Qt6 REQUIRED COMPONENTS Network)
    set(server_layer ui_server)
endif()
set(CMAKE_AUTOMOC ON)
# Qt 6.4's moc cannot parse <compare> or <coroutine> if that is the first standard header that it meets.
set(CMAKE_AUTOMOC_MOC_OPTIONS --include ${PROJECT_SOURCE_DIR}/core/base/types.h)
# moc reads no generated file, so no target need wait for the libraries that it links before it compiles.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
add_compile_definitions(QT_NO_CAST_TO_ASCII QT_NO_NARROWING_CONVERSIONS_IN_CONNECT QT_DISABLE_DEPRECATED_BEFORE=0x060400)

add_subdirectory(ui)
add_subdirectory(app)
include(app/packaging.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
