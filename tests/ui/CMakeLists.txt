add_executable(tst_ui classroom.cpp main.cpp student.cpp text_audit.cpp)
target_link_libraries(tst_ui PRIVATE ui_browser ui_server offsetlab_core_test_support)

if(OFFSETLAB_SANITIZERS)
    # It reaches more of the window in a minute than the other suites would in their far longer build.
    offsetlab_add_suites(tst_ui tst_monkey.cpp)
else()
    offsetlab_add_suites(tst_ui tst_*.cpp ../app/tst_*.cpp ../conformance/tst_*.cpp)
    target_link_libraries(tst_ui PRIVATE offsetlab_conformance Qt6::Svg PkgConfig::rdkafka)
    add_dependencies(tst_ui offsetlab)
endif()

# Started first, so that a run does not end by waiting for it.
set_tests_properties(monkey PROPERTIES COST 100)
