# Always compiled, so that it cannot rot. scripts/fuzz links and runs it.
add_library(fuzz_target OBJECT fuzz_course_file.cpp)
target_link_libraries(fuzz_target PUBLIC core_course core_world)

if(OFFSETLAB_SANITIZERS MATCHES fuzzer)
    add_executable(fuzz_course_file)
    target_link_libraries(fuzz_course_file PRIVATE fuzz_target -fsanitize=fuzzer)
endif()
