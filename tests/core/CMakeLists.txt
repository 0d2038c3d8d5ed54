file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(offsetlab_core_test_support STATIC ${support})
target_link_libraries(offsetlab_core_test_support PUBLIC core_course core_gateway core_importing core_tools core_world offsetlab_test_runner PkgConfig::codecs)

add_executable(tst_core main.cpp)
offsetlab_add_suites(tst_core tst_*.cpp)
target_link_libraries(tst_core PRIVATE offsetlab_core_test_support nlohmann_json::nlohmann_json)
